temper_tests(temper_cpu)
