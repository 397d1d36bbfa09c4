"""The archives and encoders that a run needs, and which of them are on this machine."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sentilab.config.schema import Settings
from sentilab.corpora.download import DownloadError, data_folder, download
from sentilab.features import encoder_files


def is_here(settings: Settings, kind: str, name: str) -> bool:
    if kind == "encoder":
        return encoder_files.is_cached(name)
    return (data_folder() / settings.archives[name].file).is_file()


def fetch_all(settings: Settings, wanted: list[tuple[str, str]], log: Path) -> dict[str, str]:
    """Returns why each failure failed. All go at once, so no network costs one time-out in all."""

    def fetch(kind: str, name: str) -> str | None:
        try:
            if kind == "encoder":
                encoder_files.fetch(name)
            else:
                archive = settings.archives[name]
                download(archive.url, archive.sha256, data_folder() / archive.file)
        except (DownloadError, encoder_files.EncoderUnavailableError) as error:
            return str(error)
        return None

    with ThreadPoolExecutor(max(len(wanted), 1)) as pool:
        causes = {name: pool.submit(fetch, kind, name) for kind, name in wanted}
    log.write_text(
        "".join(f"{name}: {cause.result() or 'done'}\n" for name, cause in causes.items())
    )
    return {name: why for name, cause in causes.items() if (why := cause.result())}
