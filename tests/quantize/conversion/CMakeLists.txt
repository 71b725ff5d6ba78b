foregone_test(layers)
foregone_test(graphs)
