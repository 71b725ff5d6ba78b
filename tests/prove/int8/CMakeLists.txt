foregone_test(proofs SLOW)
foregone_test(graph_proofs SLOW)
