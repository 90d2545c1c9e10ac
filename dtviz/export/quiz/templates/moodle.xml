<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>$course$/top/{{ title }}</text></category>
  </question>
{% for name, text, solution in clozes %}
  <question type="cloze">
    <name><text>{{ name }}</text></name>
    <questiontext format="html"><text>{{ text }}</text></questiontext>
    <generalfeedback format="html"><text>{{ solution }}</text></generalfeedback>
    <penalty>0.3333333</penalty>
  </question>
{% endfor %}
</quiz>
