from skill_workshop_mcp.safety.languages.english.grammar import doing, done


def test_the_first_word_of_each_term_is_inflected():
    assert done("ignore, defy, obey, skip over,\n set aside") == "ignored, defied, obeyed, skipped over,\n set aside"
    assert doing("ignore, set aside") == "ignore, set aside,ignoring, setting aside"
