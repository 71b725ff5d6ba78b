foregone_test(soundness SLOW)
foregone_test(skip_connections SLOW)
