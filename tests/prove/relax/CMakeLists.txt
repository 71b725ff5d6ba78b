foregone_test(rules)
foregone_test(forms)
foregone_test(without_rounding)
