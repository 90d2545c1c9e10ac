{% macro material(text) %}<material><mattext texttype="text/html">{{ text }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro within(answer) %}<vargte respident="response1">{{ "{:f}".format(answer.value - answer.tolerance) }}</vargte><varlte respident="response1">{{ "{:f}".format(answer.value + answer.tolerance) }}</varlte>{% endmacro %}
{% macro showing(name) %}<respcondition continue="Yes"><conditionvar>{{ caller() }}</conditionvar><displayfeedback feedbacktype="Response" linkrefid="{{ name }}"/></respcondition>{% endmacro %}
{% macro scoring() %}<respcondition continue="No"><conditionvar>{{ caller() }}</conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>{% endmacro %}
{% macro feedback(name, text) %}<itemfeedback ident="{{ name }}"><flow_mat>{{ material(text) }}</flow_mat></itemfeedback>{% endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ title }}">
<qtimetadata>{{ field("cc_maxattempts", 1) }}</qtimetadata>
<section ident="root_section">
{% for topic, items in groups.items() %}
{% set group = ident ~ "_" ~ loop.index %}
<section ident="{{ group }}" title="{{ topic }}">
<selection_ordering><selection><selection_number>1</selection_number><selection_extension><points_per_item>1</points_per_item></selection_extension></selection></selection_ordering>
{% for item in items %}
<item ident="{{ group }}_{{ loop.index }}" title="{{ topic }}">
  <itemmetadata><qtimetadata>{{ field("question_type", "multiple_choice_question" if item.options else "numerical_question") }}{{ field("points_possible", 1) }}</qtimetadata></itemmetadata>
  <presentation>
    {{ material("<div>" ~ item.text ~ "</div>") }}
    {% if item.options %}
    <response_lid ident="response1" rcardinality="Single"><render_choice>
      {% for option in item.options %}
      <response_label ident="{{ option.number }}">{{ material(option.name) }}</response_label>
      {% endfor %}
    </render_choice></response_lid>
    {% else %}
    <response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
    {% endif %}
  </presentation>
  <resprocessing>
    <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
    {% call showing("general_fb") %}<other/>{% endcall +%}
    {% for option in item.options if option.feedback %}
    {% call showing(option.number ~ "_fb") %}<varequal respident="response1">{{ option.number }}</varequal>{% endcall +%}
    {% endfor %}
    {% for option in item.options if option.is_right %}
    {% call scoring() %}<varequal respident="response1">{{ option.number }}</varequal>{% endcall +%}
    {% endfor %}
    {% for answer in item.answers %}
    {% call scoring() %}{% if loop.first %}<or><varequal respident="response1">{{ "{:f}".format(answer.value) }}</varequal><and>{{ within(answer) }}</and></or>{% else %}{{ within(answer) }}{% endif %}{% endcall +%}
    {% endfor %}
    {% call showing("general_incorrect_fb") %}<other/>{% endcall +%}
  </resprocessing>
  {{ feedback("general_fb", item.solution) }}
  {{ feedback("general_incorrect_fb", item.if_wrong) }}
  {% for option in item.options if option.feedback %}
  {{ feedback(option.number ~ "_fb", option.feedback) }}
  {% endfor %}
</item>
{% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
