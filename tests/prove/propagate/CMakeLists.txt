foregone_test(soundness)
