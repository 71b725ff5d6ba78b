foregone_test(losses)
foregone_test(metrics)
foregone_test(classes)
foregone_firmware_test(ranking.cpp ON m3-Os)
