from dtviz.ui.uploads import *  # noqa: F403
