"""What is known beforehand of the words of reviews, whatever their product."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = {
    "en": _words("the a an its their his her my our your no"),
    "de": _words("der die das den dem des ein eine einen einem einer kein keine im am zum zur"),
    "es": _words("el la los las un una del al su sus mi"),
    "fr": _words("le la les l un une du des au aux son sa mon ma"),
    "it": _words("il lo la i gli le l un una del della dell al alla nel nella"),
    "nl": _words("de het een geen"),
    "pt": _words("o a os as um uma do da dos das no na"),
}
COPULAS = _words("""
    is are was were isn't aren't wasn't weren't ist sind war waren es son era está fue est sont
    était è sono zijn é são foi
""")
DEMONSTRATIVES = _words("""
    this dieses diese dieser diesem diesen este esta ce cet cette questo questa dit deze esse essa
    bu этот эта 这 这个 这家 这本 这款 这台 该 この
""")

ENGLISH_FUNCTION_WORDS = ARTICLES["en"] | _words("""
    about above across actually after again against ago all almost along already also although
    always am among and another any anymore anyone anything anyway are aren't around as at away
    back be because been before behind being below besides between both but by can can't cannot
    could couldn't did didn't do does doesn't doing don't done down due during each either else
    enough especially etc even ever every everybody everyone everything except far few for from
    get gets getting got had hadn't has hasn't have haven't having he here him how however i i'd
    i'll i'm i've if in inside instead into is isn't it it's itself just least less like many may
    maybe me might mine more most much must myself near neither never next nobody none nor not
    nothing now of off often on once one ones only onto or other others otherwise out outside
    over own per perhaps plus pretty quite rather really same seem seemed seems several she should
    since so some someone something sometimes somewhat still such than that that's them then there
    there's these they they're this those though through throughout to too under unless until up
    upon us very via was wasn't we we're we've well were weren't what when where whether which
    while who whose why will with within without won't would wouldn't yes yet you you'll you're
    best worst better worse little whole two three four five six seven eight nine ten
    first second third last
""")

# Nouns that any review may use, whatever it is about.
ENGLISH_GENERAL_NOUNS = _words("""
    ability addition advantage afternoon amateur amount answer area arrival bad bargain beginner
    benefit bit bonus bottom brand business buy capability carte center centre chance change child
    children choice class comment company complaint con concern condition couple course customer
    daughter day deal decision detail difference disappointment dollar downside drawback end evening
    example exception expectation experience fact family fan fault feel feeling flaw friend fun
    function future gem gift good guest guy half hand hassle help home hour husband idea impression
    improvement information investment issue item job joke joy kid kind lack lady left level life
    line list look lot love luck majority man matter member mess middle mind minute mistake mode
    model moment month morning name need negative news night nightmare note number occasion opinion
    option order pain part people person photographer photography piece place pleasure plus point
    positive pro problem product professional purchase purpose question range rating reason rest
    result return review reviewer right selection shame side situation son sort spot standard star
    start stay step stuff style subject surprise system thing time ton top touch treat trip trouble
    try type unit upgrade use user vacation variety version visit waste way week weekend wife winner
    woman word work world year
    boyfriend girlfriend partner mother father mom dad sister brother
""")
OTHER_GENERAL_NOUNS = _words("""
    换 小时 生活
    东西 个人 事 产品 人 优点 值得 儿子 免费 商品 地方 基本 基本上 女儿 孩子 宝宝 客人 工作
    建议 影响 总体 总体感觉 情况 感觉 整体 方面 无法 时候 时间 有点 朋友 机器 看起来 结果
    缺点 问 问题
    ürün ürünü ürünün şey sorun tavsiye produkt artikel problem producto produit prodotto produto
    товар ding zeit tag sterne cosa vez día problema problème fois jour chose étoiles estrellas
""")

# "Battery life" and "sound quality" are about the battery and the sound.
ATTRIBUTES = _words("""
    quality life size area level range performance system speed mode member
    态度 效果 质量 速度 手感
""")

# The first word names the topic. Adjectives imply theirs: "filthy" is about cleanliness.
SYNONYMS = tuple(
    line.split(", ")
    for line in """
    price, cost, value, money, pricing, expensive, overpriced, pricey, affordable, inexpensive
    staff, employee, personnel, receptionist, waiter, waitress, rude, courteous, unfriendly
    customer service, customer support, tech support, technical support, customer care
    room service
    delivery, shipping, shipment, courier, postage
    cleanliness, clean, dirty, filthy, spotless, stain, stained, smelly, dirt, mold, mould
    noise, noisy, quiet
    location, located, situated, neighborhood, neighbourhood
    picture, photo, image, pic, photograph, shot
    screen, display, lcd
    sound, audio
    focus, autofocus, auto focus, auto-focus, focusing, af
    instructions, user manual, instruction manual, documentation
    wifi, wi-fi, internet
    air conditioning, air conditioner, aircon, air con, air-conditioning
    food, meal
    taste, flavor, flavour
    smell, odor, odour, scent
    color, colour
    weight, heavy, lightweight
    elevator, lift
    bed, mattress
    app, application
    setup, set-up, installation, assembly
    front desk, reception
    价格, 价钱, 价位, 性价比, 房价
    物流, 快递, 送货, 发货
    屏幕, 显示屏, 屏
    房间, 客房
    位置, 地理位置, 地段, 地点
    服务, 服务态度, 服务员, 服务人员
    """.strip().split("\n    ")
)

_NOT_PLURAL = re.compile(r"(ss|us|is|ics|^lens|^news|^series|^gps|^.{,2}s)$")


def singular(word: str) -> str:
    word = word.removesuffix("'s")
    if word in ("menus", "pics"):
        return word[:-1]
    if not word.endswith("s") or word in ENGLISH_FUNCTION_WORDS or _NOT_PLURAL.search(word):
        return word
    if word.endswith("ies") and word not in ("movies", "cookies", "selfies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "ches", "shes", "xes", "lenses", "buses", "focuses")):
        return word[:-2]
    return word[:-1]


# Words whose sign hardly depends on the product. A model that learnt from whole reviews may have
# met them too rarely, or too often beside their opposites, to go by them in a clause.
PRAISE = _words("""
    accurate affordable amazing attentive awesome beautiful beautifully best bright brilliant
    charming clean comfortable comfy convenient courteous crisp delicious delightful durable easy
    efficient elegant enjoyable enjoyed excellent exceptional fabulous fantastic fast flawless fresh
    friendly fun generous good gorgeous great handy happy helpful ideal immaculate impressed
    impressive incredible inexpensive intuitive liked love loved lovely loves nice outstanding
    perfect perfectly pleasant pleased polite prompt quick quiet reasonable reliable responsive
    roomy satisfied sharp smooth solid spacious spotless stunning sturdy superb tasty terrific
    useful welcoming wonderful worth
""")
BLAME = _words("""
    annoying appalling atrocious awful awkward bad badly bland blurry boring broke broken buggy
    clumsy clunky complicated confusing cracked cramped crap crappy crashes damaged dated defective
    died dies difficult dingy dirty disappointed disappointing disappointment disgusting drains
    dreadful dull expensive failed fails faulty filthy flimsy fragile freezes frustrating fuzzy
    grainy hate hated horrible horrid inadequate inconvenient junk lacking lacks laggy leaked leaks
    lousy mediocre misleading nasty noisy outdated overpriced pathetic poor poorly pricey ridiculous
    rude shabby slow sluggish smelled smelly stained stale sucks terrible tasteless ugly
    unacceptable uncomfortable unfriendly unhelpful unpleasant unreliable unresponsive unusable
    useless waste weak worn worse worst worthless
""")
NEGATIONS = _words("""
    not no never nothing without hardly barely isn't aren't wasn't weren't don't doesn't didn't
    can't cannot couldn't won't wouldn't isnt wasnt dont doesnt didnt
""")
