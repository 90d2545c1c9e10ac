"""The plain way to step through a tree: a full Streamlit rerun, with plotly.express."""

import numpy as np
import pandas as pd
import plotly.express as px
import streamlit as st

size = int(st.query_params.get("nodes", 15))
step = st.session_state.setdefault("step", 1)
st.button("Next", on_click=st.session_state.update, kwargs={"step": step + 1})

random = np.random.default_rng(step)
nodes = pd.DataFrame(
    {
        "id": [f"n{i}" for i in range(size)],
        "parent": ["", *(f"n{(i - 1) // 3}" for i in range(1, size))],
        "name": [f"step {step}", *(f"branch {i}" for i in range(1, size))],
        "rows": [random.integers(1, 9) * (3 * i + 1 >= size) for i in range(size)],
        "class": random.choice(["Yes", "No"], size),
    }
)
gains = pd.DataFrame({"column": [f"step {step}", "b", "c", "d"], "gain": random.random(4)})

left, right = st.columns(2)
left.plotly_chart(
    px.sunburst(nodes, ids="id", parents="parent", names="name", values="rows", color="class")
)
right.plotly_chart(px.bar(gains, x="gain", y="column", height=220))
right.table(gains)
right.latex(rf"\text{{Gain}} = 0.940 - \frac{{{step}}}{{14}} \times 0.971")
