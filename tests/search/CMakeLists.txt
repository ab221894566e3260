temper_tests(temper_search)
