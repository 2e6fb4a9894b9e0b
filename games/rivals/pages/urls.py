from django.urls import path

from games.rivals.pages import coronation, ladder, lesson, trial

urlpatterns = [
    path("rivals/", ladder.ladder_page, name="rivals"),
    path("rivals/coronation/", coronation.coronation_page, name="coronation"),
    path("rivals/<slug:code>/", ladder.rival_page, name="rival"),
    path("trials/<slug:code>/", trial.trial_page, name="trial"),
    path("trials/<slug:code>/leave/", trial.leave, name="leave_trial"),
    path("learn/<slug:name>/", lesson.lesson_page, name="lesson"),
]
