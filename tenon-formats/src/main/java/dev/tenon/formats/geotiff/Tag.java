package dev.tenon.formats.geotiff;

/** The TIFF tags that Tenon reads. */
enum Tag {
    WIDTH(256),
    HEIGHT(257),
    BITS(258),
    COMPRESSION(259),
    DOCUMENT_NAME(269),
    DESCRIPTION(270),
    STRIP_OFFSETS(273),
    SAMPLES(277),
    ROWS_PER_STRIP(278),
    STRIP_BYTES(279),
    PLANAR(284),
    SOFTWARE(305),
    DATE_TIME(306),
    ARTIST(315),
    PREDICTOR(317),
    PALETTE(320),
    TILE_WIDTH(322),
    TILE_HEIGHT(323),
    TILE_OFFSETS(324),
    TILE_BYTES(325),
    SAMPLE_FORMAT(339),
    JPEG_TABLES(347),
    COPYRIGHT(33432),
    PIXEL_SCALE(33550),
    TIE_POINTS(33922),
    TRANSFORMATION(34264),
    GEO_KEYS(34735),
    GEO_NUMBERS(34736),
    GEO_TEXTS(34737),
    GDAL_METADATA(42112),
    GDAL_NO_DATA(42113);

    final int code;

    Tag(int code) {
        this.code = code;
    }
}
