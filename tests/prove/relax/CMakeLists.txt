foregone_test(rules)
foregone_test(forms)
foregone_test(without_rounding)
target_compile_options(relax_without_rounding PRIVATE -O0) # It must come before the library, so nothing is precompiled.
