from fuzz import fuzz


def test_any_bytes_give_a_result_or_our_own_error():
    fuzz(examples=800)
