from tests.texts.test_plurals import POINTS

SAY_EACH = """async (numbers) => {
    const { loadTexts, say } = await import("./kit/texts.js");
    await loadTexts();
    return numbers.map((points) => say("review.points", { sign: "", points }));
}"""


def test_the_page_picks_the_same_plurals_as_python(device, server):
    for language, words in POINTS.items():
        page = device(locale=language)
        page.goto(server.url)
        said = page.evaluate(SAY_EACH, list(words))
        assert said == [f"{points} {word}" for points, word in words.items()]
