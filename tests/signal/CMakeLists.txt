foregone_test(features)
