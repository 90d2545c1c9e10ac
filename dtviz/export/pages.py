"""The worksheets' templates."""

from dtviz.stage.markup import renderer

render = renderer(__package__)
