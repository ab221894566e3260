temper_tests(temper_jobs)
