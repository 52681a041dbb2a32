-- Apply this once, after the migration before it, with a client that stops at the first error.

-- dimension
-- One row for each version of a key.
CREATE TABLE IF NOT EXISTS dim_customer (
    customer_sk    BIGINT AUTO_INCREMENT COMMENT 'Surrogate key.',
    customer_dk    BIGINT NOT NULL COMMENT 'Durable key: the same on all versions of a key.',
    tenant         VARCHAR(5) NOT NULL COMMENT 'Business key.',
    code           VARCHAR(5) NOT NULL COMMENT 'Business key.',
    born           INT NOT NULL COMMENT 'Type 0: fixed.',
    name           VARCHAR(20) NOT NULL COMMENT 'Type 1: overwritten.',
    email          VARCHAR(20) COMMENT 'Type 1: overwritten. Personal data.',
    street         VARCHAR(20) COMMENT 'Type 2: a change makes a new version. Personal data.',
    city           VARCHAR(8) NOT NULL COMMENT 'Type 2: a change makes a new version.',
    tier           VARCHAR(8) NOT NULL COMMENT 'Type 3: overwritten, keeping the previous value.',
    previous_tier  VARCHAR(8) COMMENT 'The last different value of tier.',
    region         VARCHAR(8) NOT NULL COMMENT 'Type 6: a change makes a new version.',
    current_region VARCHAR(8) NOT NULL COMMENT 'The key''s latest value of region.',
    batch          INT NOT NULL COMMENT 'Carried from the row that began the version.',
    note           VARCHAR(8) NOT NULL COMMENT 'Type 1: overwritten.',
    area_sk        integer COMMENT 'Not managed: a new version copies it from the one before.',
    valid_from     DATETIME(6) NOT NULL COMMENT 'The version is valid from this.',
    valid_to       DATETIME(6) NOT NULL COMMENT 'The version is valid until just before this.',
    is_current     BOOLEAN NOT NULL COMMENT 'Marks the current version.',
    is_inferred    BOOLEAN NOT NULL COMMENT 'Marks a placeholder.',
    created_at     DATETIME(6) NOT NULL COMMENT 'When a load added the row.',
    updated_at     DATETIME(6) NOT NULL COMMENT 'When a load last wrote the row.',
    PRIMARY KEY (customer_sk)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE INDEX dim_customer_key_idx ON dim_customer (tenant, code, valid_from);

CREATE INDEX dim_customer_open_idx ON dim_customer (tenant, code, is_current);

-- staging
-- Fill this for a script or for LoadStaged. It takes any value; a load checks them.
CREATE TABLE IF NOT EXISTS stg_customer (
    tenant LONGTEXT,
    code   LONGTEXT,
    born   BIGINT,
    name   LONGTEXT,
    email  LONGTEXT,
    street LONGTEXT,
    city   LONGTEXT,
    tier   LONGTEXT,
    region LONGTEXT,
    batch  BIGINT,
    gone   BOOLEAN,
    note   LONGTEXT
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- current rows
-- One row for each live key.
CREATE TABLE IF NOT EXISTS customer_current (
    tenant         VARCHAR(5) NOT NULL,
    code           VARCHAR(5) NOT NULL,
    customer_sk    BIGINT NOT NULL,
    customer_dk    BIGINT NOT NULL,
    born           INT NOT NULL,
    name           VARCHAR(20) NOT NULL,
    email          VARCHAR(20),
    street         VARCHAR(20),
    city           VARCHAR(8) NOT NULL,
    tier           VARCHAR(8) NOT NULL,
    previous_tier  VARCHAR(8),
    region         VARCHAR(8) NOT NULL,
    current_region VARCHAR(8) NOT NULL,
    batch          INT NOT NULL,
    note           VARCHAR(8) NOT NULL,
    valid_from     DATETIME(6) NOT NULL,
    is_inferred    BOOLEAN NOT NULL,
    PRIMARY KEY (tenant, code)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- state
-- One row: the format of these tables, a digest of their shape, and a counter to lock.
CREATE TABLE IF NOT EXISTS dim_customer_state (
    format           SMALLINT NOT NULL,
    fingerprint      VARCHAR(64) NOT NULL,
    turn             BIGINT NOT NULL,
    last_durable_key BIGINT NOT NULL,
    PRIMARY KEY (fingerprint)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- shape
-- What the tables were made for, so that a loader can say how it differs.
CREATE TABLE IF NOT EXISTS dim_customer_shape (
    item       VARCHAR(300) NOT NULL,
    definition VARCHAR(1000) NOT NULL,
    PRIMARY KEY (item)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- loads
-- One row for each committed load.
CREATE TABLE IF NOT EXISTS dim_customer_loads (
    load_id           BIGINT NOT NULL,
    started_at        DATETIME(6) NOT NULL,
    finished_at       DATETIME(6) NOT NULL,
    effective_at      DATETIME(6) NOT NULL,
    is_snapshot       SMALLINT NOT NULL,
    allow_mass_delete SMALLINT NOT NULL,
    new_keys          BIGINT NOT NULL,
    changed_keys      BIGINT NOT NULL,
    overwritten_keys  BIGINT NOT NULL,
    deleted_keys      BIGINT NOT NULL,
    unchanged_keys    BIGINT NOT NULL,
    max_rejects       BIGINT,
    rejected_rows     BIGINT,
    undo_depth        BIGINT,
    undone_at         DATETIME(6),
    scope_tenant      VARCHAR(5),
    PRIMARY KEY (load_id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE INDEX dim_customer_loads_idx ON dim_customer_loads (effective_at);

-- rejects
-- Bad rows that loads have set aside.
CREATE TABLE IF NOT EXISTS dim_customer_rejects (
    scd_load_id BIGINT NOT NULL,
    scd_cause   VARCHAR(600) NOT NULL,
    tenant      VARCHAR(1000),
    code        VARCHAR(1000),
    born        BIGINT,
    name        LONGTEXT,
    email       LONGTEXT,
    street      LONGTEXT,
    city        LONGTEXT,
    tier        LONGTEXT,
    region      LONGTEXT,
    batch       BIGINT,
    gone        BOOLEAN,
    note        LONGTEXT
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE INDEX dim_customer_rejects_idx ON dim_customer_rejects (scd_load_id);

-- forgotten
-- The keys whose personal values are erased.
CREATE TABLE IF NOT EXISTS dim_customer_forgotten (
    tenant VARCHAR(5) NOT NULL,
    code   VARCHAR(5) NOT NULL,
    PRIMARY KEY (tenant, code)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- undo keys
-- The keys that recent loads touched.
CREATE TABLE IF NOT EXISTS dim_customer_undo_keys (
    scd_load_id BIGINT NOT NULL,
    tenant      VARCHAR(5) NOT NULL,
    code        VARCHAR(5) NOT NULL,
    PRIMARY KEY (scd_load_id, tenant, code)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- undo
-- Their versions before each load.
CREATE TABLE IF NOT EXISTS dim_customer_undo (
    scd_load_id    BIGINT NOT NULL,
    customer_sk    BIGINT NOT NULL,
    tenant         VARCHAR(5) NOT NULL,
    code           VARCHAR(5) NOT NULL,
    customer_dk    BIGINT,
    born           INT,
    name           VARCHAR(20),
    email          VARCHAR(20),
    street         VARCHAR(20),
    city           VARCHAR(8),
    tier           VARCHAR(8),
    previous_tier  VARCHAR(8),
    region         VARCHAR(8),
    current_region VARCHAR(8),
    batch          INT,
    note           VARCHAR(8),
    valid_from     DATETIME(6),
    valid_to       DATETIME(6),
    is_current     BOOLEAN,
    is_inferred    BOOLEAN,
    created_at     DATETIME(6),
    updated_at     DATETIME(6),
    PRIMARY KEY (scd_load_id, customer_sk)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- removed
-- The surrogates that undone loads had added.
CREATE TABLE IF NOT EXISTS dim_customer_removed (
    load_id   BIGINT NOT NULL,
    surrogate BIGINT NOT NULL,
    PRIMARY KEY (load_id, surrogate)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- view
-- The current version of each key.
CREATE OR REPLACE VIEW dim_customer_current AS
SELECT dim.customer_sk,
       dim.customer_dk,
       dim.tenant,
       dim.code,
       dim.born,
       dim.name,
       dim.email,
       dim.street,
       dim.city,
       dim.tier,
       dim.previous_tier,
       dim.region,
       dim.current_region,
       dim.batch,
       dim.note,
       dim.area_sk,
       dim.valid_from,
       dim.valid_to,
       dim.is_current,
       dim.is_inferred,
       dim.created_at,
       dim.updated_at
FROM dim_customer dim
WHERE dim.is_current = TRUE;

-- start
-- A table that already has rows is left alone, and no load runs on it, until the settings say that it is adopted.
-- The unknown member, for facts that find no version. No load touches it.
SET @scd_saved_sql_mode = @@sql_mode, SESSION sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'NO_AUTO_VALUE_ON_ZERO');

INSERT INTO dim_customer (
    customer_sk,
    customer_dk,
    tenant,
    code,
    born,
    name,
    email,
    street,
    city,
    tier,
    previous_tier,
    region,
    current_region,
    batch,
    note,
    valid_from,
    valid_to,
    is_current,
    is_inferred,
    created_at,
    updated_at
)
SELECT -1,
       -1,
       '?',
       '?',
       0,
       '',
       NULL,
       NULL,
       '',
       '',
       NULL,
       '',
       '',
       0,
       '',
       TIMESTAMP '1900-01-01 00:00:00',
       TIMESTAMP '9999-12-31 00:00:00',
       TRUE,
       FALSE,
       UTC_TIMESTAMP(6),
       UTC_TIMESTAMP(6)
WHERE NOT EXISTS (SELECT 1 FROM dim_customer dim WHERE dim.customer_sk = -1);

SET SESSION sql_mode = @scd_saved_sql_mode, @scd_saved_sql_mode = NULL;

INSERT INTO dim_customer_shape (item, definition)
SELECT given.item, given.definition
FROM (
    SELECT 'column area_sk' AS item, 'unmanaged integer' AS definition UNION ALL
    SELECT 'column batch', 'carry int from -2147483648 to 2147483647' UNION ALL
    SELECT 'column born', 'type0 int from -2147483648 to 2147483647' UNION ALL
    SELECT 'column city', 'type2 text size=8' UNION ALL
    SELECT 'column code', 'key text size=5' UNION ALL
    SELECT 'column created_at', 'created' UNION ALL
    SELECT 'column customer_dk', 'durable key' UNION ALL
    SELECT 'column customer_sk', 'sequence int64' UNION ALL
    SELECT 'column email', 'type1 text size=20 pii' UNION ALL
    SELECT 'column gone', 'deleted bool' UNION ALL
    SELECT 'column is_current', 'flag, bool true or false' UNION ALL
    SELECT 'column is_inferred', 'marks inferred members' UNION ALL
    SELECT 'column name', 'type1 text size=20' UNION ALL
    SELECT 'column note', 'type1 text size=8 scope=current' UNION ALL
    SELECT 'column region', 'type6 text size=8' UNION ALL
    SELECT 'column street', 'type2 text size=20 pii' UNION ALL
    SELECT 'column tenant', 'key text size=5' UNION ALL
    SELECT 'column tier', 'type3 text size=8' UNION ALL
    SELECT 'column updated_at', 'updated' UNION ALL
    SELECT 'column valid_from', 'start' UNION ALL
    SELECT 'column valid_to', 'end, 9999-12-31 00:00:00 while open' UNION ALL
    SELECT 'current_table', 'customer_current' UNION ALL
    SELECT 'first_valid_from', '1900-01-01 00:00:00' UNION ALL
    SELECT 'rejects', 'true' UNION ALL
    SELECT 'scope', 'tenant' UNION ALL
    SELECT 'undo_loads', 'on' UNION ALL
    SELECT 'unknown_member', '-1'
) given
WHERE NOT EXISTS (SELECT 1 FROM dim_customer_shape shape)
  AND NOT EXISTS (SELECT 1 FROM dim_customer_state state)
  AND NOT EXISTS (SELECT 1 FROM dim_customer dim WHERE dim.customer_sk <> -1);

INSERT INTO dim_customer_state (format, fingerprint, turn, last_durable_key)
SELECT 1, 'e70e385dc8aac0762f7f1f7b', 0, (SELECT COALESCE(MAX(CASE WHEN dim.customer_dk > 0 THEN dim.customer_dk END), 0) FROM dim_customer dim)
WHERE NOT EXISTS (SELECT 1 FROM dim_customer_state state)
  AND NOT EXISTS (SELECT 1 FROM dim_customer dim WHERE dim.customer_sk <> -1);

-- dimension
-- One row for each version of a key.
CREATE TABLE IF NOT EXISTS dim_supplier (
    supplier_sk    BIGINT AUTO_INCREMENT COMMENT 'Surrogate key.',
    supplier_dk    BIGINT NOT NULL COMMENT 'Durable key: the same on all versions of a key.',
    tenant         VARCHAR(5) NOT NULL COMMENT 'Business key.',
    code           VARCHAR(5) NOT NULL COMMENT 'Business key.',
    born           INT NOT NULL COMMENT 'Type 0: fixed.',
    name           VARCHAR(20) NOT NULL COMMENT 'Type 1: overwritten.',
    email          VARCHAR(20) COMMENT 'Type 1: overwritten. Personal data.',
    street         VARCHAR(20) COMMENT 'Type 2: a change makes a new version. Personal data.',
    city           VARCHAR(8) NOT NULL COMMENT 'Type 2: a change makes a new version.',
    tier           VARCHAR(8) NOT NULL COMMENT 'Type 3: overwritten, keeping the previous value.',
    previous_tier  VARCHAR(8) COMMENT 'The last different value of tier.',
    region         VARCHAR(8) NOT NULL COMMENT 'Type 6: a change makes a new version.',
    current_region VARCHAR(8) NOT NULL COMMENT 'The key''s latest value of region.',
    batch          INT NOT NULL COMMENT 'Carried from the row that began the version.',
    credit         DECIMAL(8,2) NOT NULL COMMENT 'Type 2: a change makes a new version.',
    changed        DATETIME(6) NOT NULL COMMENT 'When the source changed.',
    position       BIGINT NOT NULL COMMENT 'Orders rows of one time.',
    area_sk        integer COMMENT 'Not managed: a new version copies it from the one before.',
    valid_from     DATETIME(6) NOT NULL COMMENT 'The version is valid from this.',
    valid_to       DATETIME(6) NOT NULL COMMENT 'The version is valid until just before this.',
    is_current     BOOLEAN NOT NULL COMMENT 'Marks the current version.',
    is_inferred    BOOLEAN NOT NULL COMMENT 'Marks a placeholder.',
    created_at     DATETIME(6) NOT NULL COMMENT 'When a load added the row.',
    updated_at     DATETIME(6) NOT NULL COMMENT 'When a load last wrote the row.',
    PRIMARY KEY (supplier_sk)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE INDEX dim_supplier_key_idx ON dim_supplier (tenant, code, valid_from, position);

CREATE INDEX dim_supplier_open_idx ON dim_supplier (tenant, code, is_current);

-- staging
-- Fill this for a script or for LoadStaged. It takes any value; a load checks them.
CREATE TABLE IF NOT EXISTS stg_supplier (
    tenant   LONGTEXT,
    code     LONGTEXT,
    born     BIGINT,
    name     LONGTEXT,
    email    LONGTEXT,
    street   LONGTEXT,
    city     LONGTEXT,
    tier     LONGTEXT,
    region   LONGTEXT,
    batch    BIGINT,
    gone     BOOLEAN,
    credit   DECIMAL(65,2),
    changed  DATETIME(6),
    position BIGINT
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- current rows
-- One row for each live key.
CREATE TABLE IF NOT EXISTS supplier_current (
    tenant         VARCHAR(5) NOT NULL,
    code           VARCHAR(5) NOT NULL,
    supplier_sk    BIGINT NOT NULL,
    supplier_dk    BIGINT NOT NULL,
    born           INT NOT NULL,
    name           VARCHAR(20) NOT NULL,
    email          VARCHAR(20),
    street         VARCHAR(20),
    city           VARCHAR(8) NOT NULL,
    tier           VARCHAR(8) NOT NULL,
    previous_tier  VARCHAR(8),
    region         VARCHAR(8) NOT NULL,
    current_region VARCHAR(8) NOT NULL,
    batch          INT NOT NULL,
    credit         DECIMAL(8,2) NOT NULL,
    changed        DATETIME(6) NOT NULL,
    position       BIGINT NOT NULL,
    valid_from     DATETIME(6) NOT NULL,
    is_inferred    BOOLEAN NOT NULL,
    PRIMARY KEY (tenant, code)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- seen
-- Every row loaded, so that a late one finds its place.
CREATE TABLE IF NOT EXISTS dim_supplier_seen (
    tenant      VARCHAR(5) NOT NULL,
    code        VARCHAR(5) NOT NULL,
    changed     DATETIME(6) NOT NULL,
    position    BIGINT NOT NULL,
    street      VARCHAR(20),
    city        VARCHAR(8),
    tier        VARCHAR(8),
    region      VARCHAR(8),
    batch       INT,
    credit      DECIMAL(8,2),
    scd_deleted SMALLINT NOT NULL,
    scd_sk      BIGINT,
    PRIMARY KEY (tenant, code, changed, position),
    CHECK (scd_deleted = 1 OR scd_sk IS NOT NULL)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- state
-- One row: the format of these tables, a digest of their shape, and a counter to lock.
CREATE TABLE IF NOT EXISTS dim_supplier_state (
    format           SMALLINT NOT NULL,
    fingerprint      VARCHAR(64) NOT NULL,
    turn             BIGINT NOT NULL,
    last_durable_key BIGINT NOT NULL,
    PRIMARY KEY (fingerprint)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- shape
-- What the tables were made for, so that a loader can say how it differs.
CREATE TABLE IF NOT EXISTS dim_supplier_shape (
    item       VARCHAR(300) NOT NULL,
    definition VARCHAR(1000) NOT NULL,
    PRIMARY KEY (item)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- loads
-- One row for each committed load.
CREATE TABLE IF NOT EXISTS dim_supplier_loads (
    load_id           BIGINT NOT NULL,
    started_at        DATETIME(6) NOT NULL,
    finished_at       DATETIME(6) NOT NULL,
    effective_at      DATETIME(6) NOT NULL,
    is_snapshot       SMALLINT NOT NULL,
    allow_mass_delete SMALLINT NOT NULL,
    new_keys          BIGINT NOT NULL,
    changed_keys      BIGINT NOT NULL,
    overwritten_keys  BIGINT NOT NULL,
    deleted_keys      BIGINT NOT NULL,
    unchanged_keys    BIGINT NOT NULL,
    max_rejects       BIGINT,
    rejected_rows     BIGINT,
    undo_depth        BIGINT,
    undone_at         DATETIME(6),
    scope_tenant      VARCHAR(5),
    PRIMARY KEY (load_id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE INDEX dim_supplier_loads_idx ON dim_supplier_loads (is_snapshot, effective_at);

-- rejects
-- Bad rows that loads have set aside.
CREATE TABLE IF NOT EXISTS dim_supplier_rejects (
    scd_load_id BIGINT NOT NULL,
    scd_cause   VARCHAR(600) NOT NULL,
    tenant      VARCHAR(1000),
    code        VARCHAR(1000),
    born        BIGINT,
    name        LONGTEXT,
    email       LONGTEXT,
    street      LONGTEXT,
    city        LONGTEXT,
    tier        LONGTEXT,
    region      LONGTEXT,
    batch       BIGINT,
    gone        BOOLEAN,
    credit      DECIMAL(65,2),
    changed     DATETIME(6),
    position    BIGINT
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE INDEX dim_supplier_rejects_idx ON dim_supplier_rejects (scd_load_id);

-- forgotten
-- The keys whose personal values are erased.
CREATE TABLE IF NOT EXISTS dim_supplier_forgotten (
    tenant VARCHAR(5) NOT NULL,
    code   VARCHAR(5) NOT NULL,
    PRIMARY KEY (tenant, code)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- undo keys
-- The keys that recent loads touched.
CREATE TABLE IF NOT EXISTS dim_supplier_undo_keys (
    scd_load_id BIGINT NOT NULL,
    tenant      VARCHAR(5) NOT NULL,
    code        VARCHAR(5) NOT NULL,
    PRIMARY KEY (scd_load_id, tenant, code)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- undo
-- Their versions before each load.
CREATE TABLE IF NOT EXISTS dim_supplier_undo (
    scd_load_id    BIGINT NOT NULL,
    supplier_sk    BIGINT NOT NULL,
    tenant         VARCHAR(5) NOT NULL,
    code           VARCHAR(5) NOT NULL,
    supplier_dk    BIGINT,
    born           INT,
    name           VARCHAR(20),
    email          VARCHAR(20),
    street         VARCHAR(20),
    city           VARCHAR(8),
    tier           VARCHAR(8),
    previous_tier  VARCHAR(8),
    region         VARCHAR(8),
    current_region VARCHAR(8),
    batch          INT,
    credit         DECIMAL(8,2),
    changed        DATETIME(6),
    position       BIGINT,
    valid_from     DATETIME(6),
    valid_to       DATETIME(6),
    is_current     BOOLEAN,
    is_inferred    BOOLEAN,
    created_at     DATETIME(6),
    updated_at     DATETIME(6),
    PRIMARY KEY (scd_load_id, supplier_sk)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- removed
-- The surrogates that undone loads had added.
CREATE TABLE IF NOT EXISTS dim_supplier_removed (
    load_id   BIGINT NOT NULL,
    surrogate BIGINT NOT NULL,
    PRIMARY KEY (load_id, surrogate)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- undo seen
-- Their remembered rows before each load.
CREATE TABLE IF NOT EXISTS dim_supplier_undo_seen (
    scd_load_id BIGINT NOT NULL,
    tenant      VARCHAR(5) NOT NULL,
    code        VARCHAR(5) NOT NULL,
    changed     DATETIME(6) NOT NULL,
    position    BIGINT NOT NULL,
    street      VARCHAR(20),
    city        VARCHAR(8),
    tier        VARCHAR(8),
    region      VARCHAR(8),
    batch       INT,
    credit      DECIMAL(8,2),
    scd_deleted SMALLINT NOT NULL,
    scd_sk      BIGINT,
    PRIMARY KEY (scd_load_id, tenant, code, changed, position)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- view
-- The current version of each key.
CREATE OR REPLACE VIEW dim_supplier_current AS
SELECT dim.supplier_sk,
       dim.supplier_dk,
       dim.tenant,
       dim.code,
       dim.born,
       dim.name,
       dim.email,
       dim.street,
       dim.city,
       dim.tier,
       dim.previous_tier,
       dim.region,
       dim.current_region,
       dim.batch,
       dim.credit,
       dim.changed,
       dim.position,
       dim.area_sk,
       dim.valid_from,
       dim.valid_to,
       dim.is_current,
       dim.is_inferred,
       dim.created_at,
       dim.updated_at
FROM dim_supplier dim
WHERE dim.is_current = TRUE;

-- start
-- A table that already has rows is left alone, and no load runs on it, until the settings say that it is adopted.
-- The unknown member, for facts that find no version. No load touches it.
SET @scd_saved_sql_mode = @@sql_mode, SESSION sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'NO_AUTO_VALUE_ON_ZERO');

INSERT INTO dim_supplier (
    supplier_sk,
    supplier_dk,
    tenant,
    code,
    born,
    name,
    email,
    street,
    city,
    tier,
    previous_tier,
    region,
    current_region,
    batch,
    credit,
    changed,
    position,
    valid_from,
    valid_to,
    is_current,
    is_inferred,
    created_at,
    updated_at
)
SELECT -1,
       -1,
       '?',
       '?',
       0,
       '',
       NULL,
       NULL,
       '',
       '',
       NULL,
       '',
       '',
       0,
       0.00,
       TIMESTAMP '1900-01-01 00:00:00',
       0,
       TIMESTAMP '1900-01-01 00:00:00',
       TIMESTAMP '9999-12-31 00:00:00',
       TRUE,
       FALSE,
       UTC_TIMESTAMP(6),
       UTC_TIMESTAMP(6)
WHERE NOT EXISTS (SELECT 1 FROM dim_supplier dim WHERE dim.supplier_sk = -1);

SET SESSION sql_mode = @scd_saved_sql_mode, @scd_saved_sql_mode = NULL;

INSERT INTO dim_supplier_shape (item, definition)
SELECT given.item, given.definition
FROM (
    SELECT 'column area_sk' AS item, 'unmanaged integer' AS definition UNION ALL
    SELECT 'column batch', 'carry int from -2147483648 to 2147483647' UNION ALL
    SELECT 'column born', 'type0 int from -2147483648 to 2147483647' UNION ALL
    SELECT 'column changed', 'time time' UNION ALL
    SELECT 'column city', 'type2 text size=8' UNION ALL
    SELECT 'column code', 'key text size=5' UNION ALL
    SELECT 'column created_at', 'created' UNION ALL
    SELECT 'column credit', 'type2 decimal precision=8 scale=2' UNION ALL
    SELECT 'column email', 'type1 text size=20 pii' UNION ALL
    SELECT 'column gone', 'deleted bool' UNION ALL
    SELECT 'column is_current', 'flag, bool true or false' UNION ALL
    SELECT 'column is_inferred', 'marks inferred members' UNION ALL
    SELECT 'column name', 'type1 text size=20' UNION ALL
    SELECT 'column position', 'sequence int' UNION ALL
    SELECT 'column region', 'type6 text size=8' UNION ALL
    SELECT 'column street', 'type2 text size=20 pii' UNION ALL
    SELECT 'column supplier_dk', 'durable key' UNION ALL
    SELECT 'column supplier_sk', 'identity int64' UNION ALL
    SELECT 'column tenant', 'key text size=5' UNION ALL
    SELECT 'column tier', 'type3 text size=8' UNION ALL
    SELECT 'column updated_at', 'updated' UNION ALL
    SELECT 'column valid_from', 'start' UNION ALL
    SELECT 'column valid_to', 'end, 9999-12-31 00:00:00 while open' UNION ALL
    SELECT 'current_table', 'supplier_current' UNION ALL
    SELECT 'first_valid_from', '1900-01-01 00:00:00' UNION ALL
    SELECT 'late_window', '720h0m0s' UNION ALL
    SELECT 'rejects', 'true' UNION ALL
    SELECT 'scope', 'tenant' UNION ALL
    SELECT 'undo_loads', 'on' UNION ALL
    SELECT 'unknown_member', '-1'
) given
WHERE NOT EXISTS (SELECT 1 FROM dim_supplier_shape shape)
  AND NOT EXISTS (SELECT 1 FROM dim_supplier_state state)
  AND NOT EXISTS (SELECT 1 FROM dim_supplier dim WHERE dim.supplier_sk <> -1);

INSERT INTO dim_supplier_state (format, fingerprint, turn, last_durable_key)
SELECT 1, '5d7d7ee9d20dea3b28c36985', 0, (SELECT COALESCE(MAX(CASE WHEN dim.supplier_dk > 0 THEN dim.supplier_dk END), 0) FROM dim_supplier dim)
WHERE NOT EXISTS (SELECT 1 FROM dim_supplier_state state)
  AND NOT EXISTS (SELECT 1 FROM dim_supplier dim WHERE dim.supplier_sk <> -1);

-- dimension
-- One row for each version of a key.
CREATE TABLE IF NOT EXISTS dim_branch (
    branch_id  INT AUTO_INCREMENT COMMENT 'Surrogate key.',
    code       VARCHAR(5) NOT NULL COMMENT 'Business key.',
    city       VARCHAR(8) NOT NULL COMMENT 'Type 2: a change makes a new version.',
    start_date DATE NOT NULL COMMENT 'The version is valid from this.',
    end_date   DATE COMMENT 'The version is valid until just before this.',
    active     VARCHAR(1) NOT NULL COMMENT 'Marks the current version.',
    PRIMARY KEY (branch_id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE INDEX dim_branch_key_idx ON dim_branch (code, start_date);

CREATE INDEX dim_branch_open_idx ON dim_branch (code, active);

-- staging
-- Fill this for a script or for LoadStaged. It takes any value; a load checks them.
CREATE TABLE IF NOT EXISTS stg_branch (
    code LONGTEXT,
    city LONGTEXT
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- state
-- One row: the format of these tables, a digest of their shape, and a counter to lock.
CREATE TABLE IF NOT EXISTS dim_branch_state (
    format      SMALLINT NOT NULL,
    fingerprint VARCHAR(64) NOT NULL,
    turn        BIGINT NOT NULL,
    PRIMARY KEY (fingerprint)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- shape
-- What the tables were made for, so that a loader can say how it differs.
CREATE TABLE IF NOT EXISTS dim_branch_shape (
    item       VARCHAR(300) NOT NULL,
    definition VARCHAR(1000) NOT NULL,
    PRIMARY KEY (item)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- loads
-- One row for each committed load.
CREATE TABLE IF NOT EXISTS dim_branch_loads (
    load_id           BIGINT NOT NULL,
    started_at        DATETIME(6) NOT NULL,
    finished_at       DATETIME(6) NOT NULL,
    effective_at      DATETIME(6) NOT NULL,
    is_snapshot       SMALLINT NOT NULL,
    allow_mass_delete SMALLINT NOT NULL,
    new_keys          BIGINT NOT NULL,
    changed_keys      BIGINT NOT NULL,
    overwritten_keys  BIGINT NOT NULL,
    deleted_keys      BIGINT NOT NULL,
    unchanged_keys    BIGINT NOT NULL,
    undo_depth        BIGINT,
    undone_at         DATETIME(6),
    PRIMARY KEY (load_id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE INDEX dim_branch_loads_idx ON dim_branch_loads (effective_at);

-- undo keys
-- The keys that recent loads touched.
CREATE TABLE IF NOT EXISTS dim_branch_undo_keys (
    scd_load_id BIGINT NOT NULL,
    code        VARCHAR(5) NOT NULL,
    PRIMARY KEY (scd_load_id, code)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- undo
-- Their versions before each load.
CREATE TABLE IF NOT EXISTS dim_branch_undo (
    scd_load_id BIGINT NOT NULL,
    branch_id   INT NOT NULL,
    code        VARCHAR(5) NOT NULL,
    city        VARCHAR(8),
    start_date  DATE,
    end_date    DATE,
    active      VARCHAR(1),
    PRIMARY KEY (scd_load_id, branch_id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- removed
-- The surrogates that undone loads had added.
CREATE TABLE IF NOT EXISTS dim_branch_removed (
    load_id   BIGINT NOT NULL,
    surrogate BIGINT NOT NULL,
    PRIMARY KEY (load_id, surrogate)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- view
-- The current version of each key.
CREATE OR REPLACE VIEW dim_branch_current AS
SELECT dim.branch_id,
       dim.code,
       dim.city,
       dim.start_date,
       dim.end_date,
       dim.active
FROM dim_branch dim
WHERE dim.active = 'Y';

-- start
INSERT INTO dim_branch_shape (item, definition)
SELECT given.item, given.definition
FROM (
    SELECT 'column active' AS item, 'flag, text Y or N' AS definition UNION ALL
    SELECT 'column branch_id', 'identity int32' UNION ALL
    SELECT 'column city', 'type2 text size=8' UNION ALL
    SELECT 'column code', 'key text size=5' UNION ALL
    SELECT 'column end_date', 'end, null while open' UNION ALL
    SELECT 'column start_date', 'start' UNION ALL
    SELECT 'time_type', 'date' UNION ALL
    SELECT 'undo_loads', 'on'
) given
WHERE NOT EXISTS (SELECT 1 FROM dim_branch_shape shape)
  AND NOT EXISTS (SELECT 1 FROM dim_branch_state state);

INSERT INTO dim_branch_state (format, fingerprint, turn)
SELECT 1, '351e724a5450b0c269410115', 0
WHERE NOT EXISTS (SELECT 1 FROM dim_branch_state state);

COMMIT;
