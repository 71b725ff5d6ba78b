foregone_test(losses)
foregone_test(metrics)
foregone_test(classes)
