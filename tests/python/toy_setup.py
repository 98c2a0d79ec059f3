"""A trusted_setup.txt for the secret 2, computed with Python's integers alone."""

from collections.abc import Iterator

VALUES = 4096
G2_POINTS = 65
R = 0x73EDA753299D7D483339D80809A1D80553BDA402FFFE5BFEFFFFFFFF00000001
P = (
    0x1A0111EA397FE69A4B1BA7B6434BACD764774B84F38512BF << 192
    | 0x6730D2A0F6B0F6241EABFFFEB153FFFFB9FEFFFFFFFFAAAB
)
DOMAIN = [pow(7, (R - 1) // VALUES * i, R) for i in range(VALUES)]

# An element of Fq2 is (c0, c1), and on G1 c1 is 0. No sum in this file meets infinity.
Fq2 = tuple[int, int]
Point = tuple[Fq2, Fq2]


def join(high: int, low: int) -> int:
    return high << 192 | low


G1: Point = (
    (
        join(
            0x17F1D3A73197D7942695638C4FA9AC0FC3688C4F9774B905,
            0xA14E3A3F171BAC586C55E83FF97A1AEFFB3AF00ADB22C6BB,
        ),
        0,
    ),
    (
        join(
            0x8B3F481E3AAA0F1A09E30ED741D8AE4FCF5E095D5D00AF6,
            0xDB18CB2C04B3EDD03CC744A2888AE40CAA232946C5E7E1,
        ),
        0,
    ),
)
G2: Point = (
    (
        join(
            0x24AA2B2F08F0A91260805272DC51051C6E47AD4FA403B02,
            0xB4510B647AE3D1770BAC0326A805BBEFD48056C8C121BDB8,
        ),
        join(
            0x13E02B6052719F607DACD3A088274F65596BD0D09920B61A,
            0xB5DA61BBDC7F5049334CF11213945D57E5AC7D055D042B7E,
        ),
    ),
    (
        join(
            0xCE5D527727D6E118CC9CDC6DA2E351AADFD9BAA8CBDD3A7,
            0x6D429A695160D12C923AC9CC3BACA289E193548608B82801,
        ),
        join(
            0x606C4A02EA734CC32ACD2B02BC28B99CB3E287E85A763AF,
            0x267492AB572E99AB3F370D275CEC1DA1AAA9075FF05F79BE,
        ),
    ),
)


def mul(a: Fq2, b: Fq2) -> Fq2:
    return (a[0] * b[0] - a[1] * b[1]) % P, (a[0] * b[1] + a[1] * b[0]) % P


def sub(a: Fq2, b: Fq2) -> Fq2:
    return (a[0] - b[0]) % P, (a[1] - b[1]) % P


def divide(a: Fq2, b: Fq2) -> Fq2:
    inverse_norm = pow(b[0] * b[0] + b[1] * b[1], -1, P)
    return mul(a, (b[0] * inverse_norm, -b[1] * inverse_norm))


def add(a: Point, b: Point) -> Point:
    if a == b:
        slope = divide(mul((3, 0), mul(a[0], a[0])), mul((2, 0), a[1]))
    else:
        slope = divide(sub(b[1], a[1]), sub(b[0], a[0]))
    x = sub(sub(mul(slope, slope), a[0]), b[0])
    return x, sub(mul(slope, sub(a[0], x)), a[1])


def doublings(point: Point, count: int) -> Iterator[Point]:
    for _ in range(count):
        yield point
        point = add(point, point)


def generator_multiples(scalars: list[int]) -> Iterator[Point]:
    """Adds a table's point for each byte of a scalar."""
    tables = []
    for unit in list(doublings(G1, 256))[::8]:
        table = [unit]
        while len(table) < 255:
            table.append(add(table[-1], unit))
        tables.append(table)
    for scalar in scalars:
        digits = zip(tables, scalar.to_bytes(32, "little"), strict=True)
        total, *terms = (table[digit - 1] for table, digit in digits if digit)
        for term in terms:
            total = add(total, term)
        yield total


def compress(point: Point, degree: int) -> str:
    """ZCash's form: x with c1 first, under flags for compression and for the larger y."""
    x, y = point
    flags = 0b101 if y[::-1] > sub((0, 0), y)[::-1] else 0b100
    return f"{flags << (384 * degree - 3) | x[1] << 384 | x[0]:x}"


def setup_text() -> str:
    # L_i(t) = (t^n - 1) w^i / (n (t - w^i))
    lagrange = [(2**VALUES - 1) * w * pow(VALUES * (2 - w), -1, R) % R for w in DOMAIN]
    lines = [str(VALUES), str(G2_POINTS)]
    lines += (compress(point, 1) for point in generator_multiples(lagrange))
    lines += (compress(point, 2) for point in doublings(G2, G2_POINTS))
    lines += (compress(point, 1) for point in doublings(G1, VALUES))
    return "\n".join(lines) + "\n"
