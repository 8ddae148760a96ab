from widgets.drawing import Abridger, whole


def test_a_drawing_sends_only_the_pieces_that_the_last_one_lacked():
    abridger = Abridger()
    first = abridger.abridged("<g>ace</g><g>two</g>\n<p>one</p>", 7, 1)
    second = abridger.abridged("<g>two</g><g>ten</g>\n<p>one</p>", 8, 3)
    assert first == whole("<g>ace</g><g>two</g>\n<p>one</p>", 7, 1)
    assert second == ([1, "<g>ten</g>", 2, 3], 8, 3, 1)
