temper_tests()
