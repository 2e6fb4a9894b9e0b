DATETIME_FORMAT = "Y. n. j. H:i"
