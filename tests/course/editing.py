from lab_helpers.course.catalog import find_lab


def edited(lab, file, old, new):
    path = lab.folder / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    return find_lab(lab.id)
