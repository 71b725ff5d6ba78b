foregone_test(weights_file EMBED version1.fgw)
foregone_test(names_format EMBED version1.fgw version2.fgw)
foregone_test(slots EMBED version1.fgw)
foregone_error_tests(errors EMBED version1.fgw version2.fgw)
