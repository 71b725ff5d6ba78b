foregone_test(verdicts)
foregone_test(acasxu SHARED)
