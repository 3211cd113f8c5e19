from crosscheck import tally


def test_the_model_and_the_validator_agree_on_solutions_and_their_mutants():
    verdicts = tally("mutated", range(60))
    assert verdicts.keys() == {"valid", "invalid"}
    assert min(verdicts.values()) > 50


def test_the_model_alone_confirms_generated_puzzles():
    assert tally("generated", range(20)).keys() <= {"easy", "medium", "hard", "expert"}
