foregone_test(losses)
foregone_test(metrics)
