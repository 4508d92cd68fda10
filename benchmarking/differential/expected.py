EXPECTED: dict[str, list[tuple[str, str, str, str]]] = {}
