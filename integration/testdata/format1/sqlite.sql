BEGIN TRANSACTION;
CREATE TABLE dim_branch (branch_id INTEGER PRIMARY KEY, code varchar(5) NOT NULL, city varchar(8) NOT NULL, start_date date NOT NULL, end_date date, active char(1) NOT NULL);
INSERT INTO dim_branch VALUES(1,'a','Rome','2020-01-01','2021-01-01','N');
INSERT INTO dim_branch VALUES(2,'a','Oslo','2021-01-01','2024-03-08','N');
INSERT INTO dim_branch VALUES(3,'b','Rome','2022-01-01',NULL,'Y');
INSERT INTO dim_branch VALUES(4,'a','Bern','2024-03-08',NULL,'Y');
INSERT INTO dim_branch VALUES(5,'c','Riga','2024-03-08',NULL,'Y');
CREATE TABLE dim_customer (
    customer_sk    INTEGER PRIMARY KEY AUTOINCREMENT /* Surrogate key. */,
    customer_dk    INTEGER NOT NULL /* Durable key: the same on all versions of a key. */,
    tenant         TEXT NOT NULL /* Business key. */,
    code           TEXT NOT NULL /* Business key. */,
    born           INTEGER NOT NULL /* Type 0: fixed. */,
    name           TEXT NOT NULL /* Type 1: overwritten. */,
    email          TEXT /* Type 1: overwritten. Personal data. */,
    street         TEXT /* Type 2: a change makes a new version. Personal data. */,
    city           TEXT NOT NULL /* Type 2: a change makes a new version. */,
    tier           TEXT NOT NULL /* Type 3: overwritten, keeping the previous value. */,
    previous_tier  TEXT /* The last different value of tier. */,
    region         TEXT NOT NULL /* Type 6: a change makes a new version. */,
    current_region TEXT NOT NULL /* The key's latest value of region. */,
    batch          INTEGER NOT NULL /* Carried from the row that began the version. */,
    note           TEXT NOT NULL /* Type 1: overwritten. */,
    area_sk        integer /* Not managed: a new version copies it from the one before. */,
    valid_from     TEXT NOT NULL /* The version is valid from this. */,
    valid_to       TEXT NOT NULL /* The version is valid until just before this. */,
    is_current     INTEGER NOT NULL /* Marks the current version. */,
    is_inferred    INTEGER NOT NULL /* Marks a placeholder. */,
    created_at     TEXT NOT NULL /* When a load added the row. */,
    updated_at     TEXT NOT NULL /* When a load last wrote the row. */
, segment TEXT);
INSERT INTO dim_customer VALUES(-1,-1,'?','?',0,'',NULL,NULL,'','',NULL,'','',0,'',NULL,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:08.830000','2027-01-04 17:56:08.830000',NULL);
INSERT INTO dim_customer VALUES(1,1,'north','a',1990,'a of Oslo','a@example.com','a street','Rome','tOs','tRo','rRo','rOs',7,'nRo',NULL,'1900-01-01 00:00:00.000000','2024-03-04 00:00:00.000000',0,0,'2027-01-04 17:56:08.836637','2027-01-04 17:56:08.860674',NULL);
INSERT INTO dim_customer VALUES(2,2,'north','b',1990,'b of Rome','b@example.com','b street','Rome','tRo',NULL,'rRo','rRo',7,'nRo',NULL,'1900-01-01 00:00:00.000000','2024-03-04 00:00:00.000000',0,0,'2027-01-04 17:56:08.836637','2027-01-04 17:56:08.860674',NULL);
INSERT INTO dim_customer VALUES(3,3,'north','c',1990,'c of Rome',NULL,NULL,'Rome','tRo',NULL,'rRo','rRo',7,'nRo',NULL,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:08.836637','2027-01-04 17:56:08.905435',NULL);
INSERT INTO dim_customer VALUES(4,4,'south','z',1990,'z of Riga','z@example.com','z street','Rome','tRi','tRo','rRo','rRi',7,'nRo',NULL,'1900-01-01 00:00:00.000000','2024-03-08 00:00:00.000000',0,0,'2027-01-04 17:56:08.836637','2027-01-04 17:56:08.953126','retail');
INSERT INTO dim_customer VALUES(5,1,'north','a',1990,'a of Oslo','a@example.com','a street','Oslo','tOs','tRo','rOs','rOs',7,'nOs',NULL,'2024-03-04 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:08.860674','2027-01-04 17:56:08.860674',NULL);
INSERT INTO dim_customer VALUES(6,5,'north','p',0,'',NULL,NULL,'','',NULL,'','',0,'',NULL,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,1,'2027-01-04 17:56:08.911000','2027-01-04 17:56:08.911000',NULL);
INSERT INTO dim_customer VALUES(7,6,'north','d',1990,'d of Bern','d@example.com','d street','Bern','tBe',NULL,'rBe','rBe',7,'nBe',NULL,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:08.953126','2027-01-04 17:56:08.953126','retail');
INSERT INTO dim_customer VALUES(8,4,'south','z',1990,'z of Riga','z@example.com','z street','Riga','tRi','tRo','rRi','rRi',7,'nRi',NULL,'2024-03-08 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:08.953126','2027-01-04 17:56:08.953126','retail');
CREATE TABLE stg_customer (
    tenant TEXT,
    code   TEXT,
    born   INTEGER,
    name   TEXT,
    email  TEXT,
    street TEXT,
    city   TEXT,
    tier   TEXT,
    region TEXT,
    batch  INTEGER,
    gone   INTEGER,
    note   TEXT
, segment TEXT);
CREATE TABLE customer_current (
    tenant         TEXT NOT NULL,
    code           TEXT NOT NULL,
    customer_sk    INTEGER NOT NULL,
    customer_dk    INTEGER NOT NULL,
    born           INTEGER NOT NULL,
    name           TEXT NOT NULL,
    email          TEXT,
    street         TEXT,
    city           TEXT NOT NULL,
    tier           TEXT NOT NULL,
    previous_tier  TEXT,
    region         TEXT NOT NULL,
    current_region TEXT NOT NULL,
    batch          INTEGER NOT NULL,
    note           TEXT NOT NULL,
    valid_from     TEXT NOT NULL,
    is_inferred    INTEGER NOT NULL, segment TEXT,
    PRIMARY KEY (tenant, code)
);
INSERT INTO customer_current VALUES('north','a',5,1,1990,'a of Oslo','a@example.com','a street','Oslo','tOs','tRo','rOs','rOs',7,'nOs','2024-03-04 00:00:00.000000',0,NULL);
INSERT INTO customer_current VALUES('north','c',3,3,1990,'c of Rome',NULL,NULL,'Rome','tRo',NULL,'rRo','rRo',7,'nRo','1900-01-01 00:00:00.000000',0,NULL);
INSERT INTO customer_current VALUES('south','z',8,4,1990,'z of Riga','z@example.com','z street','Riga','tRi','tRo','rRi','rRi',7,'nRi','2024-03-08 00:00:00.000000',0,'retail');
INSERT INTO customer_current VALUES('north','p',6,5,0,'',NULL,NULL,'','',NULL,'','',0,'','1900-01-01 00:00:00.000000',1,NULL);
INSERT INTO customer_current VALUES('north','d',7,6,1990,'d of Bern','d@example.com','d street','Bern','tBe',NULL,'rBe','rBe',7,'nBe','1900-01-01 00:00:00.000000',0,'retail');
CREATE TABLE dim_customer_state (
    format           INTEGER NOT NULL,
    fingerprint      TEXT NOT NULL,
    turn             INTEGER NOT NULL,
    last_durable_key INTEGER NOT NULL,
    PRIMARY KEY (fingerprint)
);
INSERT INTO dim_customer_state VALUES(1,'06484cee4de878350ecef563',0,7);
CREATE TABLE dim_customer_shape (
    item       TEXT NOT NULL,
    definition TEXT NOT NULL,
    PRIMARY KEY (item)
);
INSERT INTO dim_customer_shape VALUES('column area_sk','unmanaged integer');
INSERT INTO dim_customer_shape VALUES('column batch','carry int from -2147483648 to 2147483647');
INSERT INTO dim_customer_shape VALUES('column born','type0 int from -2147483648 to 2147483647');
INSERT INTO dim_customer_shape VALUES('column city','type2 text size=8');
INSERT INTO dim_customer_shape VALUES('column code','key text size=5');
INSERT INTO dim_customer_shape VALUES('column created_at','created');
INSERT INTO dim_customer_shape VALUES('column customer_dk','durable key');
INSERT INTO dim_customer_shape VALUES('column customer_sk','sequence int64');
INSERT INTO dim_customer_shape VALUES('column email','type1 text size=20 pii');
INSERT INTO dim_customer_shape VALUES('column gone','deleted bool');
INSERT INTO dim_customer_shape VALUES('column is_current','flag, bool true or false');
INSERT INTO dim_customer_shape VALUES('column is_inferred','marks inferred members');
INSERT INTO dim_customer_shape VALUES('column name','type1 text size=20');
INSERT INTO dim_customer_shape VALUES('column note','type1 text size=8 scope=current');
INSERT INTO dim_customer_shape VALUES('column region','type6 text size=8');
INSERT INTO dim_customer_shape VALUES('column segment','type2 text size=8 or null');
INSERT INTO dim_customer_shape VALUES('column street','type2 text size=20 pii');
INSERT INTO dim_customer_shape VALUES('column tenant','key text size=5');
INSERT INTO dim_customer_shape VALUES('column tier','type3 text size=8');
INSERT INTO dim_customer_shape VALUES('column updated_at','updated');
INSERT INTO dim_customer_shape VALUES('column valid_from','start');
INSERT INTO dim_customer_shape VALUES('column valid_to','end, 9999-12-31 00:00:00 while open');
INSERT INTO dim_customer_shape VALUES('current_table','customer_current');
INSERT INTO dim_customer_shape VALUES('first_valid_from','1900-01-01 00:00:00');
INSERT INTO dim_customer_shape VALUES('rejects','true');
INSERT INTO dim_customer_shape VALUES('scope','tenant');
INSERT INTO dim_customer_shape VALUES('undo_loads','on');
INSERT INTO dim_customer_shape VALUES('unknown_member','-1');
CREATE TABLE dim_customer_loads (
    load_id           INTEGER NOT NULL,
    started_at        TEXT NOT NULL,
    finished_at       TEXT NOT NULL,
    effective_at      TEXT NOT NULL,
    is_snapshot       INTEGER NOT NULL,
    allow_mass_delete INTEGER NOT NULL,
    new_keys          INTEGER NOT NULL,
    changed_keys      INTEGER NOT NULL,
    overwritten_keys  INTEGER NOT NULL,
    deleted_keys      INTEGER NOT NULL,
    unchanged_keys    INTEGER NOT NULL,
    max_rejects       INTEGER,
    rejected_rows     INTEGER,
    undo_depth        INTEGER,
    undone_at         TEXT,
    scope_tenant      TEXT,
    PRIMARY KEY (load_id)
);
INSERT INTO dim_customer_loads VALUES(1,'2027-01-04 17:56:08.836637','2027-01-04 17:56:08.841000','2024-03-02 00:00:00.000000',0,0,4,0,0,0,0,0,0,NULL,NULL,NULL);
INSERT INTO dim_customer_loads VALUES(2,'2027-01-04 17:56:08.860674','2027-01-04 17:56:08.865000','2024-03-04 00:00:00.000000',0,0,0,1,0,1,0,1,1,NULL,NULL,NULL);
INSERT INTO dim_customer_loads VALUES(3,'2027-01-04 17:56:08.877782','2027-01-04 17:56:08.881000','2024-03-06 00:00:00.000000',0,0,0,0,0,0,1,0,0,NULL,NULL,NULL);
INSERT INTO dim_customer_loads VALUES(4,'2027-01-04 17:56:08.925267','2027-01-04 17:56:08.930000','2024-03-07 00:00:00.000000',1,0,0,0,0,0,1,0,0,1,NULL,'south');
INSERT INTO dim_customer_loads VALUES(5,'2027-01-04 17:56:08.953126','2027-01-04 17:56:08.958000','2024-03-08 00:00:00.000000',0,0,1,1,0,0,0,0,0,2,NULL,NULL);
INSERT INTO dim_customer_loads VALUES(6,'2027-01-04 17:56:08.976833','2027-01-04 17:56:08.982000','2024-03-09 00:00:00.000000',0,0,1,0,0,0,0,0,0,NULL,'2027-01-04 17:56:08.996000',NULL);
CREATE TABLE dim_customer_rejects (
    scd_load_id INTEGER NOT NULL,
    scd_cause   TEXT NOT NULL,
    tenant      TEXT,
    code        TEXT,
    born        INTEGER,
    name        TEXT,
    email       TEXT,
    street      TEXT,
    city        TEXT,
    tier        TEXT,
    region      TEXT,
    batch       INTEGER,
    gone        INTEGER,
    note        TEXT
, segment TEXT);
INSERT INTO dim_customer_rejects VALUES(2,'City: is longer than 8 characters','north','x',1990,'x of Reykjavik','x@example.com','x street','Reykjavik','tRe','rRe',7,0,'nRe',NULL);
CREATE TABLE dim_customer_forgotten (
    tenant TEXT NOT NULL,
    code   TEXT NOT NULL,
    PRIMARY KEY (tenant, code)
);
INSERT INTO dim_customer_forgotten VALUES('north','c');
CREATE TABLE dim_customer_removed (
    load_id   INTEGER NOT NULL,
    surrogate INTEGER NOT NULL,
    PRIMARY KEY (load_id, surrogate)
);
INSERT INTO dim_customer_removed VALUES(6,9);
CREATE TABLE dim_supplier (
    supplier_sk    INTEGER PRIMARY KEY AUTOINCREMENT /* Surrogate key. */,
    supplier_dk    INTEGER NOT NULL /* Durable key: the same on all versions of a key. */,
    tenant         TEXT NOT NULL /* Business key. */,
    code           TEXT NOT NULL /* Business key. */,
    born           INTEGER NOT NULL /* Type 0: fixed. */,
    name           TEXT NOT NULL /* Type 1: overwritten. */,
    email          TEXT /* Type 1: overwritten. Personal data. */,
    street         TEXT /* Type 2: a change makes a new version. Personal data. */,
    city           TEXT NOT NULL /* Type 2: a change makes a new version. */,
    tier           TEXT NOT NULL /* Type 3: overwritten, keeping the previous value. */,
    previous_tier  TEXT /* The last different value of tier. */,
    region         TEXT NOT NULL /* Type 6: a change makes a new version. */,
    current_region TEXT NOT NULL /* The key's latest value of region. */,
    batch          INTEGER NOT NULL /* Carried from the row that began the version. */,
    credit         TEXT NOT NULL /* Type 2: a change makes a new version. */,
    changed        TEXT NOT NULL /* When the source changed. */,
    position       INTEGER NOT NULL /* Orders rows of one time. */,
    area_sk        integer /* Not managed: a new version copies it from the one before. */,
    valid_from     TEXT NOT NULL /* The version is valid from this. */,
    valid_to       TEXT NOT NULL /* The version is valid until just before this. */,
    is_current     INTEGER NOT NULL /* Marks the current version. */,
    is_inferred    INTEGER NOT NULL /* Marks a placeholder. */,
    created_at     TEXT NOT NULL /* When a load added the row. */,
    updated_at     TEXT NOT NULL /* When a load last wrote the row. */
, segment TEXT);
INSERT INTO dim_supplier VALUES(-1,-1,'?','?',0,'',NULL,NULL,'','',NULL,'','',0,'0.00','1900-01-01 00:00:00.000000',0,NULL,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:08.833000','2027-01-04 17:56:08.833000',NULL);
INSERT INTO dim_supplier VALUES(1,1,'north','a',1990,'a of Oslo','a@example.com','a street','Rome','tOs','tRo','rRo','rOs',7,'10.50','2024-03-02 00:00:00.000000',1,NULL,'1900-01-01 00:00:00.000000','2024-03-04 00:00:00.000000',0,0,'2027-01-04 17:56:08.844739','2027-01-04 17:56:08.866745',NULL);
INSERT INTO dim_supplier VALUES(2,2,'north','b',1990,'b of Rome','b@example.com','b street','Rome','tRo',NULL,'rRo','rRo',7,'10.50','2024-03-02 00:00:00.000000',1,NULL,'1900-01-01 00:00:00.000000','2024-03-04 00:00:00.000000',0,0,'2027-01-04 17:56:08.844739','2027-01-04 17:56:08.866745',NULL);
INSERT INTO dim_supplier VALUES(3,3,'north','c',1990,'c of Rome',NULL,NULL,'Rome','tRo',NULL,'rRo','rRo',7,'10.50','2024-03-02 00:00:00.000000',1,NULL,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:08.844739','2027-01-04 17:56:08.907681',NULL);
INSERT INTO dim_supplier VALUES(4,4,'south','z',1990,'z of Riga','z@example.com','z street','Rome','tRi','tRo','rRo','rRi',7,'10.50','2024-03-02 00:00:00.000000',1,NULL,'1900-01-01 00:00:00.000000','2024-03-08 00:00:00.000000',0,0,'2027-01-04 17:56:08.844739','2027-01-04 17:56:08.959711','retail');
INSERT INTO dim_supplier VALUES(5,1,'north','a',1990,'a of Oslo','a@example.com','a street','Oslo','tOs','tRo','rOs','rOs',7,'10.50','2024-03-04 00:00:00.000000',3,NULL,'2024-03-04 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:08.866745','2027-01-04 17:56:08.866745',NULL);
INSERT INTO dim_supplier VALUES(6,5,'north','p',0,'',NULL,NULL,'','',NULL,'','',0,'0.00','1900-01-01 00:00:00.000000',0,NULL,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,1,'2027-01-04 17:56:08.914000','2027-01-04 17:56:08.914000',NULL);
INSERT INTO dim_supplier VALUES(7,6,'north','d',1990,'d of Bern','d@example.com','d street','Bern','tBe',NULL,'rBe','rBe',7,'10.50','2024-03-08 00:00:00.000000',7,NULL,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:08.959711','2027-01-04 17:56:08.959711','retail');
INSERT INTO dim_supplier VALUES(8,4,'south','z',1990,'z of Riga','z@example.com','z street','Riga','tRi','tRo','rRi','rRi',7,'10.50','2024-03-08 00:00:00.000000',7,NULL,'2024-03-08 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:08.959711','2027-01-04 17:56:08.959711','retail');
CREATE TABLE stg_supplier (
    tenant   TEXT,
    code     TEXT,
    born     INTEGER,
    name     TEXT,
    email    TEXT,
    street   TEXT,
    city     TEXT,
    tier     TEXT,
    region   TEXT,
    batch    INTEGER,
    gone     INTEGER,
    credit   TEXT,
    changed  TEXT,
    position INTEGER
, segment TEXT);
CREATE TABLE supplier_current (
    tenant         TEXT NOT NULL,
    code           TEXT NOT NULL,
    supplier_sk    INTEGER NOT NULL,
    supplier_dk    INTEGER NOT NULL,
    born           INTEGER NOT NULL,
    name           TEXT NOT NULL,
    email          TEXT,
    street         TEXT,
    city           TEXT NOT NULL,
    tier           TEXT NOT NULL,
    previous_tier  TEXT,
    region         TEXT NOT NULL,
    current_region TEXT NOT NULL,
    batch          INTEGER NOT NULL,
    credit         TEXT NOT NULL,
    changed        TEXT NOT NULL,
    position       INTEGER NOT NULL,
    valid_from     TEXT NOT NULL,
    is_inferred    INTEGER NOT NULL, segment TEXT,
    PRIMARY KEY (tenant, code)
);
INSERT INTO supplier_current VALUES('north','a',5,1,1990,'a of Oslo','a@example.com','a street','Oslo','tOs','tRo','rOs','rOs',7,'10.50','2024-03-04 00:00:00.000000',3,'2024-03-04 00:00:00.000000',0,NULL);
INSERT INTO supplier_current VALUES('north','c',3,3,1990,'c of Rome',NULL,NULL,'Rome','tRo',NULL,'rRo','rRo',7,'10.50','2024-03-02 00:00:00.000000',1,'1900-01-01 00:00:00.000000',0,NULL);
INSERT INTO supplier_current VALUES('south','z',8,4,1990,'z of Riga','z@example.com','z street','Riga','tRi','tRo','rRi','rRi',7,'10.50','2024-03-08 00:00:00.000000',7,'2024-03-08 00:00:00.000000',0,'retail');
INSERT INTO supplier_current VALUES('north','p',6,5,0,'',NULL,NULL,'','',NULL,'','',0,'0.00','1900-01-01 00:00:00.000000',0,'1900-01-01 00:00:00.000000',1,NULL);
INSERT INTO supplier_current VALUES('north','d',7,6,1990,'d of Bern','d@example.com','d street','Bern','tBe',NULL,'rBe','rBe',7,'10.50','2024-03-08 00:00:00.000000',7,'1900-01-01 00:00:00.000000',0,'retail');
CREATE TABLE dim_supplier_seen (
    tenant      TEXT NOT NULL,
    code        TEXT NOT NULL,
    changed     TEXT NOT NULL,
    position    INTEGER NOT NULL,
    street      TEXT,
    city        TEXT,
    tier        TEXT,
    region      TEXT,
    batch       INTEGER,
    credit      TEXT,
    scd_deleted INTEGER NOT NULL,
    scd_sk      INTEGER, segment TEXT,
    PRIMARY KEY (tenant, code, changed, position),
    CHECK (scd_deleted = 1 OR scd_sk IS NOT NULL)
);
INSERT INTO dim_supplier_seen VALUES('north','a','2024-03-02 00:00:00.000000',1,'a street','Rome','tRo','rRo',7,'10.50',0,1,NULL);
INSERT INTO dim_supplier_seen VALUES('north','b','2024-03-02 00:00:00.000000',1,'b street','Rome','tRo','rRo',7,'10.50',0,2,NULL);
INSERT INTO dim_supplier_seen VALUES('north','c','2024-03-02 00:00:00.000000',1,NULL,'Rome','tRo','rRo',7,'10.50',0,3,NULL);
INSERT INTO dim_supplier_seen VALUES('south','z','2024-03-02 00:00:00.000000',1,'z street','Rome','tRo','rRo',7,'10.50',0,4,'retail');
INSERT INTO dim_supplier_seen VALUES('north','a','2024-03-04 00:00:00.000000',3,'a street','Oslo','tOs','rOs',7,'10.50',0,5,NULL);
INSERT INTO dim_supplier_seen VALUES('north','b','2024-03-04 00:00:00.000000',3,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL);
INSERT INTO dim_supplier_seen VALUES('north','a','2024-03-06 00:00:00.000000',5,'a street','Oslo','tOs','rOs',7,'10.50',0,5,NULL);
INSERT INTO dim_supplier_seen VALUES('south','z','2024-03-07 00:00:00.000000',6,'z street','Rome','tRo','rRo',7,'10.50',0,4,'retail');
INSERT INTO dim_supplier_seen VALUES('north','d','2024-03-08 00:00:00.000000',7,'d street','Bern','tBe','rBe',7,'10.50',0,7,'retail');
INSERT INTO dim_supplier_seen VALUES('south','z','2024-03-08 00:00:00.000000',7,'z street','Riga','tRi','rRi',7,'10.50',0,8,'retail');
CREATE TABLE dim_supplier_state (
    format           INTEGER NOT NULL,
    fingerprint      TEXT NOT NULL,
    turn             INTEGER NOT NULL,
    last_durable_key INTEGER NOT NULL,
    PRIMARY KEY (fingerprint)
);
INSERT INTO dim_supplier_state VALUES(1,'1a7d277548b12d759b6133a7',0,7);
CREATE TABLE dim_supplier_shape (
    item       TEXT NOT NULL,
    definition TEXT NOT NULL,
    PRIMARY KEY (item)
);
INSERT INTO dim_supplier_shape VALUES('column area_sk','unmanaged integer');
INSERT INTO dim_supplier_shape VALUES('column batch','carry int from -2147483648 to 2147483647');
INSERT INTO dim_supplier_shape VALUES('column born','type0 int from -2147483648 to 2147483647');
INSERT INTO dim_supplier_shape VALUES('column changed','time time');
INSERT INTO dim_supplier_shape VALUES('column city','type2 text size=8');
INSERT INTO dim_supplier_shape VALUES('column code','key text size=5');
INSERT INTO dim_supplier_shape VALUES('column created_at','created');
INSERT INTO dim_supplier_shape VALUES('column credit','type2 decimal precision=8 scale=2');
INSERT INTO dim_supplier_shape VALUES('column email','type1 text size=20 pii');
INSERT INTO dim_supplier_shape VALUES('column gone','deleted bool');
INSERT INTO dim_supplier_shape VALUES('column is_current','flag, bool true or false');
INSERT INTO dim_supplier_shape VALUES('column is_inferred','marks inferred members');
INSERT INTO dim_supplier_shape VALUES('column name','type1 text size=20');
INSERT INTO dim_supplier_shape VALUES('column position','sequence int');
INSERT INTO dim_supplier_shape VALUES('column region','type6 text size=8');
INSERT INTO dim_supplier_shape VALUES('column segment','type2 text size=8 or null');
INSERT INTO dim_supplier_shape VALUES('column street','type2 text size=20 pii');
INSERT INTO dim_supplier_shape VALUES('column supplier_dk','durable key');
INSERT INTO dim_supplier_shape VALUES('column supplier_sk','identity int64');
INSERT INTO dim_supplier_shape VALUES('column tenant','key text size=5');
INSERT INTO dim_supplier_shape VALUES('column tier','type3 text size=8');
INSERT INTO dim_supplier_shape VALUES('column updated_at','updated');
INSERT INTO dim_supplier_shape VALUES('column valid_from','start');
INSERT INTO dim_supplier_shape VALUES('column valid_to','end, 9999-12-31 00:00:00 while open');
INSERT INTO dim_supplier_shape VALUES('current_table','supplier_current');
INSERT INTO dim_supplier_shape VALUES('first_valid_from','1900-01-01 00:00:00');
INSERT INTO dim_supplier_shape VALUES('late_window','720h0m0s');
INSERT INTO dim_supplier_shape VALUES('rejects','true');
INSERT INTO dim_supplier_shape VALUES('scope','tenant');
INSERT INTO dim_supplier_shape VALUES('undo_loads','on');
INSERT INTO dim_supplier_shape VALUES('unknown_member','-1');
CREATE TABLE dim_supplier_loads (
    load_id           INTEGER NOT NULL,
    started_at        TEXT NOT NULL,
    finished_at       TEXT NOT NULL,
    effective_at      TEXT NOT NULL,
    is_snapshot       INTEGER NOT NULL,
    allow_mass_delete INTEGER NOT NULL,
    new_keys          INTEGER NOT NULL,
    changed_keys      INTEGER NOT NULL,
    overwritten_keys  INTEGER NOT NULL,
    deleted_keys      INTEGER NOT NULL,
    unchanged_keys    INTEGER NOT NULL,
    max_rejects       INTEGER,
    rejected_rows     INTEGER,
    undo_depth        INTEGER,
    undone_at         TEXT,
    scope_tenant      TEXT,
    PRIMARY KEY (load_id)
);
INSERT INTO dim_supplier_loads VALUES(1,'2027-01-04 17:56:08.844739','2027-01-04 17:56:08.859000','2024-03-02 00:00:00.000000',0,0,4,0,0,0,0,0,0,NULL,NULL,NULL);
INSERT INTO dim_supplier_loads VALUES(2,'2027-01-04 17:56:08.866745','2027-01-04 17:56:08.876000','2024-03-04 00:00:00.000000',0,0,0,1,0,1,0,1,1,NULL,NULL,NULL);
INSERT INTO dim_supplier_loads VALUES(3,'2027-01-04 17:56:08.883188','2027-01-04 17:56:08.891000','2024-03-06 00:00:00.000000',0,0,0,0,0,0,1,0,0,NULL,NULL,NULL);
INSERT INTO dim_supplier_loads VALUES(4,'2027-01-04 17:56:08.936059','2027-01-04 17:56:08.947000','2024-03-07 00:00:00.000000',1,0,0,0,0,0,1,0,0,1,NULL,'south');
INSERT INTO dim_supplier_loads VALUES(5,'2027-01-04 17:56:08.959711','2027-01-04 17:56:08.969000','2024-03-08 00:00:00.000000',0,0,1,1,0,0,0,0,0,2,NULL,NULL);
INSERT INTO dim_supplier_loads VALUES(6,'2027-01-04 17:56:08.983433','2027-01-04 17:56:08.993000','2024-03-09 00:00:00.000000',0,0,1,0,0,0,0,0,0,NULL,'2027-01-04 17:56:08.999000',NULL);
CREATE TABLE dim_supplier_rejects (
    scd_load_id INTEGER NOT NULL,
    scd_cause   TEXT NOT NULL,
    tenant      TEXT,
    code        TEXT,
    born        INTEGER,
    name        TEXT,
    email       TEXT,
    street      TEXT,
    city        TEXT,
    tier        TEXT,
    region      TEXT,
    batch       INTEGER,
    gone        INTEGER,
    credit      TEXT,
    changed     TEXT,
    position    INTEGER
, segment TEXT);
INSERT INTO dim_supplier_rejects VALUES(2,'City: is longer than 8 characters','north','x',1990,'x of Reykjavik','x@example.com','x street','Reykjavik','tRe','rRe',7,0,'10.50','2024-03-04 00:00:00.000000',3,NULL);
CREATE TABLE dim_supplier_forgotten (
    tenant TEXT NOT NULL,
    code   TEXT NOT NULL,
    PRIMARY KEY (tenant, code)
);
INSERT INTO dim_supplier_forgotten VALUES('north','c');
CREATE TABLE dim_supplier_removed (
    load_id   INTEGER NOT NULL,
    surrogate INTEGER NOT NULL,
    PRIMARY KEY (load_id, surrogate)
);
INSERT INTO dim_supplier_removed VALUES(6,9);
CREATE TABLE stg_branch (
    code TEXT,
    city TEXT
);
CREATE TABLE dim_branch_state (
    format      INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    turn        INTEGER NOT NULL,
    PRIMARY KEY (fingerprint)
);
INSERT INTO dim_branch_state VALUES(1,'351e724a5450b0c269410115',0);
CREATE TABLE dim_branch_shape (
    item       TEXT NOT NULL,
    definition TEXT NOT NULL,
    PRIMARY KEY (item)
);
INSERT INTO dim_branch_shape VALUES('column active','flag, text Y or N');
INSERT INTO dim_branch_shape VALUES('column branch_id','identity int32');
INSERT INTO dim_branch_shape VALUES('column city','type2 text size=8');
INSERT INTO dim_branch_shape VALUES('column code','key text size=5');
INSERT INTO dim_branch_shape VALUES('column end_date','end, null while open');
INSERT INTO dim_branch_shape VALUES('column start_date','start');
INSERT INTO dim_branch_shape VALUES('time_type','date');
INSERT INTO dim_branch_shape VALUES('undo_loads','on');
CREATE TABLE dim_branch_loads (
    load_id           INTEGER NOT NULL,
    started_at        TEXT NOT NULL,
    finished_at       TEXT NOT NULL,
    effective_at      TEXT NOT NULL,
    is_snapshot       INTEGER NOT NULL,
    allow_mass_delete INTEGER NOT NULL,
    new_keys          INTEGER NOT NULL,
    changed_keys      INTEGER NOT NULL,
    overwritten_keys  INTEGER NOT NULL,
    deleted_keys      INTEGER NOT NULL,
    unchanged_keys    INTEGER NOT NULL,
    undo_depth        INTEGER,
    undone_at         TEXT,
    PRIMARY KEY (load_id)
);
INSERT INTO dim_branch_loads VALUES(1,'2027-01-04 17:56:08.972886','2027-01-04 17:56:08.975000','2024-03-08 00:00:00.000000',0,0,1,1,0,0,0,1,NULL);
CREATE TABLE dim_branch_undo_keys (
    scd_load_id INTEGER NOT NULL,
    code        TEXT NOT NULL,
    PRIMARY KEY (scd_load_id, code)
);
INSERT INTO dim_branch_undo_keys VALUES(1,'a');
INSERT INTO dim_branch_undo_keys VALUES(1,'c');
CREATE TABLE dim_branch_undo (
    scd_load_id INTEGER NOT NULL,
    branch_id   INTEGER NOT NULL,
    code        TEXT NOT NULL,
    city        TEXT,
    start_date  TEXT,
    end_date    TEXT,
    active      TEXT,
    PRIMARY KEY (scd_load_id, branch_id)
);
INSERT INTO dim_branch_undo VALUES(1,1,'a','Rome','2020-01-01','2021-01-01','N');
INSERT INTO dim_branch_undo VALUES(1,2,'a','Oslo','2021-01-01',NULL,'Y');
CREATE TABLE dim_branch_removed (
    load_id   INTEGER NOT NULL,
    surrogate INTEGER NOT NULL,
    PRIMARY KEY (load_id, surrogate)
);
CREATE TABLE dim_customer_unfilled (
    tenant      TEXT NOT NULL,
    code        TEXT NOT NULL,
    scd_field   INTEGER NOT NULL,
    scd_waiting INTEGER NOT NULL,
    PRIMARY KEY (tenant, code, scd_field)
);
INSERT INTO dim_customer_unfilled VALUES('north','a',1,1);
INSERT INTO dim_customer_unfilled VALUES('north','b',1,1);
INSERT INTO dim_customer_unfilled VALUES('north','c',1,1);
INSERT INTO dim_customer_unfilled VALUES('south','z',1,0);
CREATE TABLE dim_customer_undo_keys (
    scd_load_id INTEGER NOT NULL,
    tenant      TEXT NOT NULL,
    code        TEXT NOT NULL,
    PRIMARY KEY (scd_load_id, tenant, code)
);
INSERT INTO dim_customer_undo_keys VALUES(5,'north','d');
INSERT INTO dim_customer_undo_keys VALUES(5,'south','z');
CREATE TABLE dim_customer_undo (
    scd_load_id    INTEGER NOT NULL,
    customer_sk    INTEGER NOT NULL,
    tenant         TEXT NOT NULL,
    code           TEXT NOT NULL,
    customer_dk    INTEGER,
    born           INTEGER,
    name           TEXT,
    email          TEXT,
    street         TEXT,
    city           TEXT,
    tier           TEXT,
    previous_tier  TEXT,
    region         TEXT,
    current_region TEXT,
    batch          INTEGER,
    segment        TEXT,
    note           TEXT,
    valid_from     TEXT,
    valid_to       TEXT,
    is_current     INTEGER,
    is_inferred    INTEGER,
    created_at     TEXT,
    updated_at     TEXT,
    PRIMARY KEY (scd_load_id, customer_sk)
);
INSERT INTO dim_customer_undo VALUES(5,4,'south','z',4,1990,'z of Rome','z@example.com','z street','Rome','tRo',NULL,'rRo','rRo',7,'retail','nRo','1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:08.836637','2027-01-04 17:56:08.836637');
CREATE TABLE dim_supplier_unfilled (
    tenant      TEXT NOT NULL,
    code        TEXT NOT NULL,
    scd_field   INTEGER NOT NULL,
    scd_waiting INTEGER NOT NULL,
    scd_since   TEXT NOT NULL,
    PRIMARY KEY (tenant, code, scd_field)
);
INSERT INTO dim_supplier_unfilled VALUES('north','a',1,1,'2024-03-06 00:00:00.000000');
INSERT INTO dim_supplier_unfilled VALUES('north','b',1,1,'2024-03-04 00:00:00.000000');
INSERT INTO dim_supplier_unfilled VALUES('north','c',1,1,'2024-03-02 00:00:00.000000');
INSERT INTO dim_supplier_unfilled VALUES('south','z',1,0,'2024-03-02 00:00:00.000000');
CREATE TABLE dim_supplier_undo_keys (
    scd_load_id INTEGER NOT NULL,
    tenant      TEXT NOT NULL,
    code        TEXT NOT NULL,
    PRIMARY KEY (scd_load_id, tenant, code)
);
INSERT INTO dim_supplier_undo_keys VALUES(4,'south','z');
INSERT INTO dim_supplier_undo_keys VALUES(5,'north','d');
INSERT INTO dim_supplier_undo_keys VALUES(5,'south','z');
CREATE TABLE dim_supplier_undo (
    scd_load_id    INTEGER NOT NULL,
    supplier_sk    INTEGER NOT NULL,
    tenant         TEXT NOT NULL,
    code           TEXT NOT NULL,
    supplier_dk    INTEGER,
    born           INTEGER,
    name           TEXT,
    email          TEXT,
    street         TEXT,
    city           TEXT,
    tier           TEXT,
    previous_tier  TEXT,
    region         TEXT,
    current_region TEXT,
    batch          INTEGER,
    segment        TEXT,
    credit         TEXT,
    changed        TEXT,
    position       INTEGER,
    valid_from     TEXT,
    valid_to       TEXT,
    is_current     INTEGER,
    is_inferred    INTEGER,
    created_at     TEXT,
    updated_at     TEXT,
    PRIMARY KEY (scd_load_id, supplier_sk)
);
INSERT INTO dim_supplier_undo VALUES(4,4,'south','z',4,1990,'z of Rome','z@example.com','z street','Rome','tRo',NULL,'rRo','rRo',7,'retail','10.50','2024-03-02 00:00:00.000000',1,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:08.844739','2027-01-04 17:56:08.844739');
INSERT INTO dim_supplier_undo VALUES(5,4,'south','z',4,1990,'z of Rome','z@example.com','z street','Rome','tRo',NULL,'rRo','rRo',7,'retail','10.50','2024-03-02 00:00:00.000000',1,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:08.844739','2027-01-04 17:56:08.844739');
CREATE TABLE dim_supplier_undo_seen (
    scd_load_id INTEGER NOT NULL,
    tenant      TEXT NOT NULL,
    code        TEXT NOT NULL,
    changed     TEXT NOT NULL,
    position    INTEGER NOT NULL,
    street      TEXT,
    city        TEXT,
    tier        TEXT,
    region      TEXT,
    batch       INTEGER,
    segment     TEXT,
    credit      TEXT,
    scd_deleted INTEGER NOT NULL,
    scd_sk      INTEGER,
    PRIMARY KEY (scd_load_id, tenant, code, changed, position)
);
INSERT INTO dim_supplier_undo_seen VALUES(4,'south','z','2024-03-02 00:00:00.000000',1,'z street','Rome','tRo','rRo',7,'retail','10.50',0,4);
INSERT INTO dim_supplier_undo_seen VALUES(5,'south','z','2024-03-02 00:00:00.000000',1,'z street','Rome','tRo','rRo',7,'retail','10.50',0,4);
INSERT INTO dim_supplier_undo_seen VALUES(5,'south','z','2024-03-07 00:00:00.000000',6,'z street','Rome','tRo','rRo',7,'retail','10.50',0,4);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('dim_customer',9);
INSERT INTO sqlite_sequence VALUES('dim_supplier',9);
CREATE INDEX dim_customer_key_idx ON dim_customer (tenant, code, valid_from);
CREATE UNIQUE INDEX dim_customer_current_idx ON dim_customer (tenant, code) WHERE is_current = 1 AND customer_sk <> -1;
CREATE INDEX dim_customer_loads_idx ON dim_customer_loads (effective_at);
CREATE INDEX dim_customer_rejects_idx ON dim_customer_rejects (scd_load_id);
CREATE INDEX dim_supplier_key_idx ON dim_supplier (tenant, code, valid_from, position);
CREATE UNIQUE INDEX dim_supplier_current_idx ON dim_supplier (tenant, code) WHERE is_current = 1 AND supplier_sk <> -1;
CREATE INDEX dim_supplier_loads_idx ON dim_supplier_loads (is_snapshot, effective_at);
CREATE INDEX dim_supplier_rejects_idx ON dim_supplier_rejects (scd_load_id);
CREATE INDEX dim_branch_key_idx ON dim_branch (code, start_date);
CREATE INDEX dim_branch_current_idx ON dim_branch (code) WHERE active = 'Y';
CREATE INDEX dim_branch_loads_idx ON dim_branch_loads (effective_at);
CREATE VIEW dim_branch_current AS
SELECT dim.branch_id,
       dim.code,
       dim.city,
       dim.start_date,
       dim.end_date,
       dim.active
FROM dim_branch dim
WHERE dim.active = 'Y';
CREATE VIEW dim_customer_current AS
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
       dim.segment,
       dim.note,
       dim.area_sk,
       dim.valid_from,
       dim.valid_to,
       dim.is_current,
       dim.is_inferred,
       dim.created_at,
       dim.updated_at
FROM dim_customer dim
WHERE dim.is_current = 1;
CREATE VIEW dim_supplier_current AS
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
       dim.segment,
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
WHERE dim.is_current = 1;
COMMIT;
