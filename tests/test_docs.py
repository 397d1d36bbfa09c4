import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from sentilab.config.loading import load_settings
from sentilab.config.preflight import check_classifier

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert found
    return found


@pytest.fixture
def folder(shop_csv, tmp_path, monkeypatch):
    for name in "reviews.csv", "new.csv", "march.csv":
        shutil.copy(shop_csv, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("example", blocks("docs/models.md", "python"))
def test_python_examples(example, folder, capsys):
    exec(example, {})
    assert "0." in capsys.readouterr().out


def test_command_examples(folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    [commands] = blocks("docs/models.md", "sh")
    output = subprocess.check_output(["sh", "-ec", commands], env=os.environ | {"PATH": path})
    assert b"Not worth the money.," in output
    assert {"scored.xlsx", "products.html"} <= {path.name for path in folder.iterdir()}


@pytest.mark.parametrize("example", blocks("docs/configuration.md", "yaml"))
def test_settings_examples(example):
    settings = load_settings(yaml.safe_load(example))
    assert settings != load_settings({})
    for name, model in settings.models.items():
        if model.features:
            check_classifier(name, model)


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))])
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
