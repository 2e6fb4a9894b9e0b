# Django's Korean format has seconds and an English word order for the half of the day.
DATETIME_FORMAT = "Y년 n월 j일 A g:i"
