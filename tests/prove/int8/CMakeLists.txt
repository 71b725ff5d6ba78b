foregone_test(proofs)
foregone_test(graph_proofs SLOW)
