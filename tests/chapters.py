from nnlecture.script.catalogue import built_in
from nnlecture.script.outline import chapters_of

CHAPTERS = chapters_of(built_in("en"))
BUILT_IN = {chapter.slug: chapter for chapter in CHAPTERS}
