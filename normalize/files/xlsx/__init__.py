"""Excel workbooks.

python-calamine reads the values. Results are inserted into the sheets' XML and every other part is copied,
because a library that loads and saves a workbook drops the features that it does not model.
"""
