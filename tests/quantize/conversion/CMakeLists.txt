foregone_test(layers SLOW)
foregone_test(graphs SLOW)
