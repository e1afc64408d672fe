"""The colours of fields, in the window and in pictures."""

# Okabe and Ito's palette, then Paul Tol's muted one: both stay distinct with every common kind of
# colour blindness.
FIELD_COLOURS = (
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00",
    "#332288", "#999933", "#882255", "#44aa99",
)  # fmt: skip
