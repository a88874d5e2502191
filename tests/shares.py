"""What rests on the model's weights is held to a share, so that retraining flips no test."""


def assert_mostly(got, wanted, share=0.8):
    misses = {case: got[case] for case in wanted if got[case] != wanted[case]}
    print("Missed:", misses)
    assert len(misses) <= (1 - share) * len(wanted), misses
