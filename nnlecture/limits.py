"""How large a lesson may be. docs/data.md states each of these."""

LESSON_BYTES = 1_000_000
FILE_BYTES = 150_000_000  # also what a .gz file unpacks to
UNPACKED_BYTES = 100_000_000  # an xlsx file is a zip archive
ROWS = 200_000
COLUMNS = 1_100
CELLS = 50_000_000
WORKBOOK_CELLS = 4_000_000

FEATURES = 64  # inputs, of which a category may make several
PICTURE_SIDE = 32
OUTPUTS = 10
HIDDEN_LAYERS = 4
WIDTH = 32

EPOCHS = 100_000
UPDATES = 500_000  # epochs × batches in an epoch
WORK = 5_000_000_000  # epochs × rows × neurons

LARGEST_VALUE = 1e15
SMALLEST_COLUMN = 1e-30  # the largest value of a column that is not all 0
LARGEST_PARAMETER = 1e6  # a weight, a bias or the learning rate

LOGO_BYTES = 10_000_000
LOGO_PIXELS = 25_000_000
