-- What translate.py calls, to give DuckDB the habits of SQL Server and BigQuery.
SET TimeZone = 'UTC';
CREATE MACRO padded(x VARCHAR) AS rtrim(x, ' '), (x) AS x;
CREATE MACRO plus(a VARCHAR, b VARCHAR) AS a || b, (a, b) AS a + b;
CREATE MACRO quotient(a, b) AS a // b;
-- An average of whole numbers is cut short, and a window cannot be partitioned by floats. Here both go wrong.
CREATE MACRO fractional(x) AS CASE WHEN typeof(x) = 'DOUBLE' THEN x END;
CREATE MACRO no_float(x) AS CASE WHEN typeof(x) <> 'DOUBLE' THEN x END;
CREATE MACRO datalength(x) AS 2 * length(x);
CREATE MACRO switchoffset(x, zone) AS x AT TIME ZONE 'UTC';

-- Their types. A name that DuckDB uses for something else ends in _COLUMN.
CREATE TYPE UNIQUEIDENTIFIER AS UUID;
CREATE TYPE DATETIMEOFFSET AS TIMESTAMPTZ;
CREATE TYPE BIT_COLUMN AS TINYINT;
CREATE TYPE TIMESTAMP_COLUMN AS TIMESTAMPTZ;
