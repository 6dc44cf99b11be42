# yaml-language-server: $schema=../../../docs/definitions.schema.json
field:
  type: NestedObject
  description: Makes it an external table, whose data stays in files, a sheet or Bigtable.
  properties:
    - name: sourceUris
      type: Array
      description: Where the data is, such as `gs://bucket/orders/*.csv`.
      required: true
      item_type: {type: String}
    - name: sourceFormat
      shape: Choice
      description: The data's format. `GOOGLE_SHEETS` needs a scope for Google Drive in the provider's `scopes`.
      enum_values:
        [CSV, GOOGLE_SHEETS, NEWLINE_DELIMITED_JSON, AVRO, ICEBERG, DATASTORE_BACKUP, PARQUET, ORC, BIGTABLE, DELTA_LAKE]
    - name: autodetect
      type: Boolean
      description: Whether BigQuery works out the columns and the format's options from the data.
      required: true
    - name: schema
      shape: Columns
      description: >-
        The columns in the data, as a JSON array, for a table without `connection_id`. CSV and JSON need them unless
        `autodetect` is on. The API never returns them.
      immutable: true
      ignore_read: true
      custom_expand: send_source_schema
    - name: referenceFileSchemaUri
      description: An Avro, Parquet or ORC file to take the columns from.
    - name: connectionId
      shape: Connection
    - name: compression
      shape: Choice
      description: How the files are compressed.
      enum_values: [NONE, GZIP]
      default_value: NONE
    - name: fileSetSpecType
      description: Whether `source_uris` match the files themselves, which is the default, or name manifests that list them.
    - name: ignoreUnknownValues
      type: Boolean
      description: Whether values that have no column are passed over. Otherwise their records are bad.
    - name: maxBadRecords
      type: Integer
      description: How many bad records a query may pass over.
    - name: decimalTargetTypes
      type: Array
      description: The types that decimal numbers may become, of `NUMERIC`, `BIGNUMERIC` and `STRING`.
      is_set: true
      set_hash_func: reference_hash
      item_type: {type: String}
    - name: metadataCacheMode
      shape: Choice
      description: Keeps a cache of the files' metadata, and says how it is refreshed.
      enum_values: [AUTOMATIC, MANUAL]
    - name: objectMetadata
      description: With `SIMPLE`, the table lists the files themselves, and not what they hold.
      conflicts: [external_data_configuration.0.source_format]
    - name: jsonExtension
      shape: Choice
      description: The dialect of `NEWLINE_DELIMITED_JSON`.
      enum_values: [GEOJSON]
    - name: csvOptions
      type: NestedObject
      description: How to read CSV.
      allow_empty_object: true
      properties:
        - name: quote
          description: The character that quotes a value, usually `"`. Empty text means that nothing is quoted.
          required: true
          send_empty_value: true
        - name: fieldDelimiter
          description: What separates the values of a row.
          default_value: ','
        - name: encoding
          shape: Choice
          description: The files' character encoding.
          enum_values: [ISO-8859-1, UTF-8]
          default_value: UTF-8
        - name: skipLeadingRows
          shape: Int64
          description: How many rows at the top of each file hold no data.
          default_value: 0
        - name: allowJaggedRows
          type: Boolean
          description: Whether a row may lack its last optional columns.
          default_value: false
        - name: allowQuotedNewlines
          type: Boolean
          description: Whether a quoted value may hold line breaks.
          default_value: false
        - name: sourceColumnMatch
          shape: Choice
          description: Whether values find their columns by their order, or by the names in the header row.
          enum_values: [POSITION, NAME]
    - name: jsonOptions
      shape: Options
      description: How to read JSON.
      properties:
        - name: encoding
          shape: Choice
          description: The files' character encoding.
          enum_values: [UTF-8, UTF-16BE, UTF-16LE, UTF-32BE, UTF-32LE]
          default_value: UTF-8
    - name: avroOptions
      shape: Options
      description: How to read Avro.
      properties:
        - name: useAvroLogicalTypes
          type: Boolean
          description: Whether a logical type, such as a timestamp, counts in place of the raw type below it.
          required: true
    - name: parquetOptions
      shape: Options
      description: How to read Parquet.
      properties:
        - name: enumAsString
          type: Boolean
          description: Whether an `ENUM` is a string, and not bytes.
        - name: enableListInference
          type: Boolean
          description: Whether a `LIST` becomes a repeated column.
    - name: googleSheetsOptions
      shape: Options
      description: How to read a sheet.
      properties:
        - name: range
          description: The cells to read, such as `orders!A1:D200`.
          at_least_one_of: &sheet
            - external_data_configuration.0.google_sheets_options.0.range
            - external_data_configuration.0.google_sheets_options.0.skip_leading_rows
        - name: skipLeadingRows
          shape: Int64
          description: How many rows at the top hold no data.
          at_least_one_of: *sheet
    - name: hivePartitioningOptions
      type: NestedObject
      description: Takes further columns from paths such as `.../day=2030-01-31/`.
      send_empty_value: true
      custom_flatten: read_empty_as_block
      properties:
        - name: mode
          description: 'Where their types come from: `AUTO`, `STRINGS` or `CUSTOM`.'
        - name: sourceUriPrefix
          description: What all paths have before their first key. With `CUSTOM`, the keys and their types follow it.
        - name: requirePartitionFilter
          type: Boolean
          description: Whether each query must filter by one of those columns.
    - name: bigtableOptions
      shape: Options
      description: How to read a Bigtable table.
      properties:
        - name: ignoreUnspecifiedColumnFamilies
          type: Boolean
          description: Whether only the listed families show. Otherwise the others are read as bytes.
        - name: readRowkeyAsString
          type: Boolean
          description: Whether the row key is a string, and not bytes.
        - name: outputColumnFamiliesAsJson
          type: Boolean
          description: Whether each family is one JSON column.
        - name: columnFamily
          api_name: columnFamilies
          type: Array
          description: Column families, each with the defaults for its columns.
          custom_flatten: read_cell_groups
          item_type:
            type: NestedObject
            properties:
              - name: familyId
                description: The family's name.
              - shape: BigtableCells
              - name: column
                api_name: columns
                type: Array
                description: Its columns that show as fields of their own.
                custom_flatten: read_cell_groups
                item_type:
                  type: NestedObject
                  properties:
                    - name: qualifierString
                      description: The column's qualifier, if that is text.
                    - name: qualifierEncoded
                      description: The column's qualifier in base64, if it is not.
                    - name: fieldName
                      description: The field's name, where the qualifier is no valid one.
                    - shape: BigtableCells
