from django.db import models


class SiteKey(models.Model):
    """The generated secret key, for servers that share a database and nothing else."""

    value = models.CharField(max_length=128, editable=False)

    def __str__(self) -> str:
        return "the site's secret key"
