from django.urls import path

from games.rivals.pages import ladder, lesson, trial

urlpatterns = [
    path("rivals/", ladder.ladder_page, name="rivals"),
    path("rivals/<slug:code>/", ladder.rival_page, name="rival"),
    path("trials/<slug:code>/", trial.trial_page, name="trial"),
    path("trials/<slug:code>/leave/", trial.leave, name="leave_trial"),
    path("learn/<slug:name>/", lesson.lesson_page, name="lesson"),
]
