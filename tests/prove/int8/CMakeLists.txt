foregone_test(proofs)
