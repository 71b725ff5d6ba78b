foregone_test(soundness)
foregone_test(skip_connections)
