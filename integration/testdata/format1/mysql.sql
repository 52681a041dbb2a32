CREATE TABLE `customer_current` (
  `tenant` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `code` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `customer_sk` bigint NOT NULL,
  `customer_dk` bigint NOT NULL,
  `born` int NOT NULL,
  `name` varchar(20) COLLATE utf8mb4_0900_bin NOT NULL,
  `email` varchar(20) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `street` varchar(20) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `city` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL,
  `tier` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL,
  `previous_tier` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `region` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL,
  `current_region` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL,
  `batch` int NOT NULL,
  `note` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL,
  `valid_from` datetime(6) NOT NULL,
  `is_inferred` tinyint(1) NOT NULL,
  `segment` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  PRIMARY KEY (`tenant`,`code`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `customer_current` VALUES ('north','a',8,1,1990,'a of Oslo','a@example.com','a street','Oslo','tOs','tRo','rOs','rOs',7,'nOs','2024-03-04 00:00:00.000000',0,NULL);
INSERT INTO `customer_current` VALUES ('north','c',3,3,1990,'c of Rome',NULL,NULL,'Rome','tRo',NULL,'rRo','rRo',7,'nRo','1900-01-01 00:00:00.000000',0,NULL);
INSERT INTO `customer_current` VALUES ('north','d',10,6,1990,'d of Bern','d@example.com','d street','Bern','tBe',NULL,'rBe','rBe',7,'nBe','1900-01-01 00:00:00.000000',0,'retail');
INSERT INTO `customer_current` VALUES ('north','p',9,5,0,'',NULL,NULL,'','',NULL,'','',0,'','1900-01-01 00:00:00.000000',1,NULL);
INSERT INTO `customer_current` VALUES ('south','z',11,4,1990,'z of Riga','z@example.com','z street','Riga','tRi','tRo','rRi','rRi',7,'nRi','2024-03-08 00:00:00.000000',0,'retail');
CREATE TABLE `dim_branch` (
  `branch_id` int NOT NULL AUTO_INCREMENT,
  `code` varchar(5) COLLATE utf8mb4_unicode_ci NOT NULL,
  `city` varchar(8) COLLATE utf8mb4_unicode_ci NOT NULL,
  `start_date` date NOT NULL,
  `end_date` date DEFAULT NULL,
  `active` char(1) COLLATE utf8mb4_unicode_ci NOT NULL,
  PRIMARY KEY (`branch_id`),
  KEY `dim_branch_key_idx` (`code`,`start_date`),
  KEY `dim_branch_open_idx` (`code`,`active`)
) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_unicode_ci;
INSERT INTO `dim_branch` VALUES (1,'a','Rome','2020-01-01','2021-01-01','N');
INSERT INTO `dim_branch` VALUES (2,'a','Oslo','2021-01-01','2024-03-08','N');
INSERT INTO `dim_branch` VALUES (3,'b','Rome','2022-01-01',NULL,'Y');
INSERT INTO `dim_branch` VALUES (4,'a','Bern','2024-03-08',NULL,'Y');
INSERT INTO `dim_branch` VALUES (5,'c','Riga','2024-03-08',NULL,'Y');
/*!50001 CREATE VIEW `dim_branch_current` AS SELECT 
 1 AS `branch_id`,
 1 AS `code`,
 1 AS `city`,
 1 AS `start_date`,
 1 AS `end_date`,
 1 AS `active`*/;
CREATE TABLE `dim_branch_loads` (
  `load_id` bigint NOT NULL,
  `started_at` datetime(6) NOT NULL,
  `finished_at` datetime(6) NOT NULL,
  `effective_at` datetime(6) NOT NULL,
  `is_snapshot` smallint NOT NULL,
  `allow_mass_delete` smallint NOT NULL,
  `new_keys` bigint NOT NULL,
  `changed_keys` bigint NOT NULL,
  `overwritten_keys` bigint NOT NULL,
  `deleted_keys` bigint NOT NULL,
  `unchanged_keys` bigint NOT NULL,
  `undo_depth` bigint DEFAULT NULL,
  `undone_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`load_id`),
  KEY `dim_branch_loads_idx` (`effective_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_branch_loads` VALUES (1,'2027-01-04 17:56:17.719116','2027-01-04 17:56:17.725893','2024-03-08 00:00:00.000000',0,0,1,1,0,0,0,1,NULL);
CREATE TABLE `dim_branch_removed` (
  `load_id` bigint NOT NULL,
  `surrogate` bigint NOT NULL,
  PRIMARY KEY (`load_id`,`surrogate`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
CREATE TABLE `dim_branch_shape` (
  `item` varchar(300) COLLATE utf8mb4_0900_bin NOT NULL,
  `definition` varchar(1000) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`item`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_branch_shape` VALUES ('column active','flag, text Y or N');
INSERT INTO `dim_branch_shape` VALUES ('column branch_id','identity int32');
INSERT INTO `dim_branch_shape` VALUES ('column city','type2 text size=8');
INSERT INTO `dim_branch_shape` VALUES ('column code','key text size=5');
INSERT INTO `dim_branch_shape` VALUES ('column end_date','end, null while open');
INSERT INTO `dim_branch_shape` VALUES ('column start_date','start');
INSERT INTO `dim_branch_shape` VALUES ('time_type','date');
INSERT INTO `dim_branch_shape` VALUES ('undo_loads','on');
CREATE TABLE `dim_branch_state` (
  `format` smallint NOT NULL,
  `fingerprint` varchar(64) COLLATE utf8mb4_0900_bin NOT NULL,
  `turn` bigint NOT NULL,
  PRIMARY KEY (`fingerprint`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_branch_state` VALUES (1,'351e724a5450b0c269410115',1);
CREATE TABLE `dim_branch_undo` (
  `scd_load_id` bigint NOT NULL,
  `branch_id` int NOT NULL,
  `code` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `city` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `start_date` date DEFAULT NULL,
  `end_date` date DEFAULT NULL,
  `active` varchar(1) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  PRIMARY KEY (`scd_load_id`,`branch_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_branch_undo` VALUES (1,1,'a','Rome','2020-01-01','2021-01-01','N');
INSERT INTO `dim_branch_undo` VALUES (1,2,'a','Oslo','2021-01-01',NULL,'Y');
CREATE TABLE `dim_branch_undo_keys` (
  `scd_load_id` bigint NOT NULL,
  `code` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`scd_load_id`,`code`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_branch_undo_keys` VALUES (1,'a');
INSERT INTO `dim_branch_undo_keys` VALUES (1,'c');
CREATE TABLE `dim_customer` (
  `customer_sk` bigint NOT NULL AUTO_INCREMENT COMMENT 'Surrogate key.',
  `customer_dk` bigint NOT NULL COMMENT 'Durable key: the same on all versions of a key.',
  `tenant` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL COMMENT 'Business key.',
  `code` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL COMMENT 'Business key.',
  `born` int NOT NULL COMMENT 'Type 0: fixed.',
  `name` varchar(20) COLLATE utf8mb4_0900_bin NOT NULL COMMENT 'Type 1: overwritten.',
  `email` varchar(20) COLLATE utf8mb4_0900_bin DEFAULT NULL COMMENT 'Type 1: overwritten. Personal data.',
  `street` varchar(20) COLLATE utf8mb4_0900_bin DEFAULT NULL COMMENT 'Type 2: a change makes a new version. Personal data.',
  `city` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL COMMENT 'Type 2: a change makes a new version.',
  `tier` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL COMMENT 'Type 3: overwritten, keeping the previous value.',
  `previous_tier` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL COMMENT 'The last different value of tier.',
  `region` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL COMMENT 'Type 6: a change makes a new version.',
  `current_region` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL COMMENT 'The key''s latest value of region.',
  `batch` int NOT NULL COMMENT 'Carried from the row that began the version.',
  `note` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL COMMENT 'Type 1: overwritten.',
  `area_sk` int DEFAULT NULL COMMENT 'Not managed: a new version copies it from the one before.',
  `valid_from` datetime(6) NOT NULL COMMENT 'The version is valid from this.',
  `valid_to` datetime(6) NOT NULL COMMENT 'The version is valid until just before this.',
  `is_current` tinyint(1) NOT NULL COMMENT 'Marks the current version.',
  `is_inferred` tinyint(1) NOT NULL COMMENT 'Marks a placeholder.',
  `created_at` datetime(6) NOT NULL COMMENT 'When a load added the row.',
  `updated_at` datetime(6) NOT NULL COMMENT 'When a load last wrote the row.',
  `segment` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL COMMENT 'Type 2: a change makes a new version.',
  PRIMARY KEY (`customer_sk`),
  KEY `dim_customer_key_idx` (`tenant`,`code`,`valid_from`),
  KEY `dim_customer_open_idx` (`tenant`,`code`,`is_current`)
) ENGINE=InnoDB AUTO_INCREMENT=14 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_customer` VALUES (-1,-1,'?','?',0,'',NULL,NULL,'','',NULL,'','',0,'',NULL,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:17.258941','2027-01-04 17:56:17.258941',NULL);
INSERT INTO `dim_customer` VALUES (1,1,'north','a',1990,'a of Oslo','a@example.com','a street','Rome','tOs','tRo','rRo','rOs',7,'nRo',NULL,'1900-01-01 00:00:00.000000','2024-03-04 00:00:00.000000',0,0,'2027-01-04 17:56:17.345391','2027-01-04 17:56:17.399269',NULL);
INSERT INTO `dim_customer` VALUES (2,2,'north','b',1990,'b of Rome','b@example.com','b street','Rome','tRo',NULL,'rRo','rRo',7,'nRo',NULL,'1900-01-01 00:00:00.000000','2024-03-04 00:00:00.000000',0,0,'2027-01-04 17:56:17.345391','2027-01-04 17:56:17.399269',NULL);
INSERT INTO `dim_customer` VALUES (3,3,'north','c',1990,'c of Rome',NULL,NULL,'Rome','tRo',NULL,'rRo','rRo',7,'nRo',NULL,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:17.345391','2027-01-04 17:56:17.478898',NULL);
INSERT INTO `dim_customer` VALUES (4,4,'south','z',1990,'z of Riga','z@example.com','z street','Rome','tRi','tRo','rRo','rRi',7,'nRo',NULL,'1900-01-01 00:00:00.000000','2024-03-08 00:00:00.000000',0,0,'2027-01-04 17:56:17.345391','2027-01-04 17:56:17.671663','retail');
INSERT INTO `dim_customer` VALUES (8,1,'north','a',1990,'a of Oslo','a@example.com','a street','Oslo','tOs','tRo','rOs','rOs',7,'nOs',NULL,'2024-03-04 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:17.399269','2027-01-04 17:56:17.399269',NULL);
INSERT INTO `dim_customer` VALUES (9,5,'north','p',0,'',NULL,NULL,'','',NULL,'','',0,'',NULL,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,1,'2027-01-04 17:56:17.490598','2027-01-04 17:56:17.490598',NULL);
INSERT INTO `dim_customer` VALUES (10,6,'north','d',1990,'d of Bern','d@example.com','d street','Bern','tBe',NULL,'rBe','rBe',7,'nBe',NULL,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:17.671663','2027-01-04 17:56:17.671663','retail');
INSERT INTO `dim_customer` VALUES (11,4,'south','z',1990,'z of Riga','z@example.com','z street','Riga','tRi','tRo','rRi','rRi',7,'nRi',NULL,'2024-03-08 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:17.671663','2027-01-04 17:56:17.671663','retail');
/*!50001 CREATE VIEW `dim_customer_current` AS SELECT 
 1 AS `customer_sk`,
 1 AS `customer_dk`,
 1 AS `tenant`,
 1 AS `code`,
 1 AS `born`,
 1 AS `name`,
 1 AS `email`,
 1 AS `street`,
 1 AS `city`,
 1 AS `tier`,
 1 AS `previous_tier`,
 1 AS `region`,
 1 AS `current_region`,
 1 AS `batch`,
 1 AS `segment`,
 1 AS `note`,
 1 AS `area_sk`,
 1 AS `valid_from`,
 1 AS `valid_to`,
 1 AS `is_current`,
 1 AS `is_inferred`,
 1 AS `created_at`,
 1 AS `updated_at`*/;
CREATE TABLE `dim_customer_forgotten` (
  `tenant` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `code` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`tenant`,`code`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_customer_forgotten` VALUES ('north','c');
CREATE TABLE `dim_customer_loads` (
  `load_id` bigint NOT NULL,
  `started_at` datetime(6) NOT NULL,
  `finished_at` datetime(6) NOT NULL,
  `effective_at` datetime(6) NOT NULL,
  `is_snapshot` smallint NOT NULL,
  `allow_mass_delete` smallint NOT NULL,
  `new_keys` bigint NOT NULL,
  `changed_keys` bigint NOT NULL,
  `overwritten_keys` bigint NOT NULL,
  `deleted_keys` bigint NOT NULL,
  `unchanged_keys` bigint NOT NULL,
  `max_rejects` bigint DEFAULT NULL,
  `rejected_rows` bigint DEFAULT NULL,
  `undo_depth` bigint DEFAULT NULL,
  `undone_at` datetime(6) DEFAULT NULL,
  `scope_tenant` varchar(5) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  PRIMARY KEY (`load_id`),
  KEY `dim_customer_loads_idx` (`effective_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_customer_loads` VALUES (1,'2027-01-04 17:56:17.345391','2027-01-04 17:56:17.361975','2024-03-02 00:00:00.000000',0,0,4,0,0,0,0,0,0,NULL,NULL,NULL);
INSERT INTO `dim_customer_loads` VALUES (2,'2027-01-04 17:56:17.399269','2027-01-04 17:56:17.411002','2024-03-04 00:00:00.000000',0,0,0,1,0,1,0,1,1,NULL,NULL,NULL);
INSERT INTO `dim_customer_loads` VALUES (3,'2027-01-04 17:56:17.441097','2027-01-04 17:56:17.451352','2024-03-06 00:00:00.000000',0,0,0,0,0,0,1,0,0,NULL,NULL,NULL);
INSERT INTO `dim_customer_loads` VALUES (4,'2027-01-04 17:56:17.602008','2027-01-04 17:56:17.616164','2024-03-07 00:00:00.000000',1,0,0,0,0,0,1,0,0,1,NULL,'south');
INSERT INTO `dim_customer_loads` VALUES (5,'2027-01-04 17:56:17.671663','2027-01-04 17:56:17.685236','2024-03-08 00:00:00.000000',0,0,1,1,0,0,0,0,0,2,NULL,NULL);
INSERT INTO `dim_customer_loads` VALUES (6,'2027-01-04 17:56:17.728844','2027-01-04 17:56:17.740927','2024-03-09 00:00:00.000000',0,0,1,0,0,0,0,0,0,NULL,'2027-01-04 17:56:17.774889',NULL);
CREATE TABLE `dim_customer_rejects` (
  `scd_load_id` bigint NOT NULL,
  `scd_cause` varchar(600) COLLATE utf8mb4_0900_bin NOT NULL,
  `tenant` varchar(1000) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `code` varchar(1000) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `born` bigint DEFAULT NULL,
  `name` longtext COLLATE utf8mb4_0900_bin,
  `email` longtext COLLATE utf8mb4_0900_bin,
  `street` longtext COLLATE utf8mb4_0900_bin,
  `city` longtext COLLATE utf8mb4_0900_bin,
  `tier` longtext COLLATE utf8mb4_0900_bin,
  `region` longtext COLLATE utf8mb4_0900_bin,
  `batch` bigint DEFAULT NULL,
  `gone` tinyint(1) DEFAULT NULL,
  `note` longtext COLLATE utf8mb4_0900_bin,
  `segment` longtext COLLATE utf8mb4_0900_bin,
  KEY `dim_customer_rejects_idx` (`scd_load_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_customer_rejects` VALUES (2,'City: is longer than 8 characters','north','x',1990,'x of Reykjavik','x@example.com','x street','Reykjavik','tRe','rRe',7,0,'nRe',NULL);
CREATE TABLE `dim_customer_removed` (
  `load_id` bigint NOT NULL,
  `surrogate` bigint NOT NULL,
  PRIMARY KEY (`load_id`,`surrogate`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_customer_removed` VALUES (6,13);
CREATE TABLE `dim_customer_shape` (
  `item` varchar(300) COLLATE utf8mb4_0900_bin NOT NULL,
  `definition` varchar(1000) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`item`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_customer_shape` VALUES ('column area_sk','unmanaged integer');
INSERT INTO `dim_customer_shape` VALUES ('column batch','carry int from -2147483648 to 2147483647');
INSERT INTO `dim_customer_shape` VALUES ('column born','type0 int from -2147483648 to 2147483647');
INSERT INTO `dim_customer_shape` VALUES ('column city','type2 text size=8');
INSERT INTO `dim_customer_shape` VALUES ('column code','key text size=5');
INSERT INTO `dim_customer_shape` VALUES ('column created_at','created');
INSERT INTO `dim_customer_shape` VALUES ('column customer_dk','durable key');
INSERT INTO `dim_customer_shape` VALUES ('column customer_sk','sequence int64');
INSERT INTO `dim_customer_shape` VALUES ('column email','type1 text size=20 pii');
INSERT INTO `dim_customer_shape` VALUES ('column gone','deleted bool');
INSERT INTO `dim_customer_shape` VALUES ('column is_current','flag, bool true or false');
INSERT INTO `dim_customer_shape` VALUES ('column is_inferred','marks inferred members');
INSERT INTO `dim_customer_shape` VALUES ('column name','type1 text size=20');
INSERT INTO `dim_customer_shape` VALUES ('column note','type1 text size=8 scope=current');
INSERT INTO `dim_customer_shape` VALUES ('column region','type6 text size=8');
INSERT INTO `dim_customer_shape` VALUES ('column segment','type2 text size=8 or null');
INSERT INTO `dim_customer_shape` VALUES ('column street','type2 text size=20 pii');
INSERT INTO `dim_customer_shape` VALUES ('column tenant','key text size=5');
INSERT INTO `dim_customer_shape` VALUES ('column tier','type3 text size=8');
INSERT INTO `dim_customer_shape` VALUES ('column updated_at','updated');
INSERT INTO `dim_customer_shape` VALUES ('column valid_from','start');
INSERT INTO `dim_customer_shape` VALUES ('column valid_to','end, 9999-12-31 00:00:00 while open');
INSERT INTO `dim_customer_shape` VALUES ('current_table','customer_current');
INSERT INTO `dim_customer_shape` VALUES ('first_valid_from','1900-01-01 00:00:00');
INSERT INTO `dim_customer_shape` VALUES ('rejects','true');
INSERT INTO `dim_customer_shape` VALUES ('scope','tenant');
INSERT INTO `dim_customer_shape` VALUES ('undo_loads','on');
INSERT INTO `dim_customer_shape` VALUES ('unknown_member','-1');
CREATE TABLE `dim_customer_state` (
  `format` smallint NOT NULL,
  `fingerprint` varchar(64) COLLATE utf8mb4_0900_bin NOT NULL,
  `turn` bigint NOT NULL,
  `last_durable_key` bigint NOT NULL,
  PRIMARY KEY (`fingerprint`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_customer_state` VALUES (1,'06484cee4de878350ecef563',9,7);
CREATE TABLE `dim_customer_undo` (
  `scd_load_id` bigint NOT NULL,
  `customer_sk` bigint NOT NULL,
  `tenant` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `code` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `customer_dk` bigint DEFAULT NULL,
  `born` int DEFAULT NULL,
  `name` varchar(20) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `email` varchar(20) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `street` varchar(20) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `city` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `tier` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `previous_tier` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `region` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `current_region` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `batch` int DEFAULT NULL,
  `segment` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `note` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `valid_from` datetime(6) DEFAULT NULL,
  `valid_to` datetime(6) DEFAULT NULL,
  `is_current` tinyint(1) DEFAULT NULL,
  `is_inferred` tinyint(1) DEFAULT NULL,
  `created_at` datetime(6) DEFAULT NULL,
  `updated_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`scd_load_id`,`customer_sk`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_customer_undo` VALUES (5,4,'south','z',4,1990,'z of Rome','z@example.com','z street','Rome','tRo',NULL,'rRo','rRo',7,'retail','nRo','1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:17.345391','2027-01-04 17:56:17.345391');
CREATE TABLE `dim_customer_undo_keys` (
  `scd_load_id` bigint NOT NULL,
  `tenant` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `code` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`scd_load_id`,`tenant`,`code`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_customer_undo_keys` VALUES (5,'north','d');
INSERT INTO `dim_customer_undo_keys` VALUES (5,'south','z');
CREATE TABLE `dim_customer_unfilled` (
  `tenant` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `code` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `scd_field` bigint NOT NULL,
  `scd_waiting` bigint NOT NULL,
  PRIMARY KEY (`tenant`,`code`,`scd_field`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_customer_unfilled` VALUES ('north','a',1,1);
INSERT INTO `dim_customer_unfilled` VALUES ('north','b',1,1);
INSERT INTO `dim_customer_unfilled` VALUES ('north','c',1,1);
INSERT INTO `dim_customer_unfilled` VALUES ('south','z',1,0);
CREATE TABLE `dim_supplier` (
  `supplier_sk` bigint NOT NULL AUTO_INCREMENT COMMENT 'Surrogate key.',
  `supplier_dk` bigint NOT NULL COMMENT 'Durable key: the same on all versions of a key.',
  `tenant` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL COMMENT 'Business key.',
  `code` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL COMMENT 'Business key.',
  `born` int NOT NULL COMMENT 'Type 0: fixed.',
  `name` varchar(20) COLLATE utf8mb4_0900_bin NOT NULL COMMENT 'Type 1: overwritten.',
  `email` varchar(20) COLLATE utf8mb4_0900_bin DEFAULT NULL COMMENT 'Type 1: overwritten. Personal data.',
  `street` varchar(20) COLLATE utf8mb4_0900_bin DEFAULT NULL COMMENT 'Type 2: a change makes a new version. Personal data.',
  `city` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL COMMENT 'Type 2: a change makes a new version.',
  `tier` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL COMMENT 'Type 3: overwritten, keeping the previous value.',
  `previous_tier` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL COMMENT 'The last different value of tier.',
  `region` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL COMMENT 'Type 6: a change makes a new version.',
  `current_region` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL COMMENT 'The key''s latest value of region.',
  `batch` int NOT NULL COMMENT 'Carried from the row that began the version.',
  `credit` decimal(8,2) NOT NULL COMMENT 'Type 2: a change makes a new version.',
  `changed` datetime(6) NOT NULL COMMENT 'When the source changed.',
  `position` bigint NOT NULL COMMENT 'Orders rows of one time.',
  `area_sk` int DEFAULT NULL COMMENT 'Not managed: a new version copies it from the one before.',
  `valid_from` datetime(6) NOT NULL COMMENT 'The version is valid from this.',
  `valid_to` datetime(6) NOT NULL COMMENT 'The version is valid until just before this.',
  `is_current` tinyint(1) NOT NULL COMMENT 'Marks the current version.',
  `is_inferred` tinyint(1) NOT NULL COMMENT 'Marks a placeholder.',
  `created_at` datetime(6) NOT NULL COMMENT 'When a load added the row.',
  `updated_at` datetime(6) NOT NULL COMMENT 'When a load last wrote the row.',
  `segment` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL COMMENT 'Type 2: a change makes a new version.',
  PRIMARY KEY (`supplier_sk`),
  KEY `dim_supplier_key_idx` (`tenant`,`code`,`valid_from`,`position`),
  KEY `dim_supplier_open_idx` (`tenant`,`code`,`is_current`)
) ENGINE=InnoDB AUTO_INCREMENT=14 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_supplier` VALUES (-1,-1,'?','?',0,'',NULL,NULL,'','',NULL,'','',0,0.00,'1900-01-01 00:00:00.000000',0,NULL,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:17.310138','2027-01-04 17:56:17.310138',NULL);
INSERT INTO `dim_supplier` VALUES (1,1,'north','a',1990,'a of Oslo','a@example.com','a street','Rome','tOs','tRo','rRo','rOs',7,10.50,'2024-03-02 00:00:00.000000',1,NULL,'1900-01-01 00:00:00.000000','2024-03-04 00:00:00.000000',0,0,'2027-01-04 17:56:17.367622','2027-01-04 17:56:17.414992',NULL);
INSERT INTO `dim_supplier` VALUES (2,2,'north','b',1990,'b of Rome','b@example.com','b street','Rome','tRo',NULL,'rRo','rRo',7,10.50,'2024-03-02 00:00:00.000000',1,NULL,'1900-01-01 00:00:00.000000','2024-03-04 00:00:00.000000',0,0,'2027-01-04 17:56:17.367622','2027-01-04 17:56:17.414992',NULL);
INSERT INTO `dim_supplier` VALUES (3,3,'north','c',1990,'c of Rome',NULL,NULL,'Rome','tRo',NULL,'rRo','rRo',7,10.50,'2024-03-02 00:00:00.000000',1,NULL,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:17.367622','2027-01-04 17:56:17.483773',NULL);
INSERT INTO `dim_supplier` VALUES (4,4,'south','z',1990,'z of Riga','z@example.com','z street','Rome','tRi','tRo','rRo','rRi',7,10.50,'2024-03-02 00:00:00.000000',1,NULL,'1900-01-01 00:00:00.000000','2024-03-08 00:00:00.000000',0,0,'2027-01-04 17:56:17.367622','2027-01-04 17:56:17.689753','retail');
INSERT INTO `dim_supplier` VALUES (8,1,'north','a',1990,'a of Oslo','a@example.com','a street','Oslo','tOs','tRo','rOs','rOs',7,10.50,'2024-03-04 00:00:00.000000',3,NULL,'2024-03-04 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:17.414992','2027-01-04 17:56:17.414992',NULL);
INSERT INTO `dim_supplier` VALUES (9,5,'north','p',0,'',NULL,NULL,'','',NULL,'','',0,0.00,'1900-01-01 00:00:00.000000',0,NULL,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,1,'2027-01-04 17:56:17.495281','2027-01-04 17:56:17.495281',NULL);
INSERT INTO `dim_supplier` VALUES (10,6,'north','d',1990,'d of Bern','d@example.com','d street','Bern','tBe',NULL,'rBe','rBe',7,10.50,'2024-03-08 00:00:00.000000',7,NULL,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:17.689753','2027-01-04 17:56:17.689753','retail');
INSERT INTO `dim_supplier` VALUES (11,4,'south','z',1990,'z of Riga','z@example.com','z street','Riga','tRi','tRo','rRi','rRi',7,10.50,'2024-03-08 00:00:00.000000',7,NULL,'2024-03-08 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:17.689753','2027-01-04 17:56:17.689753','retail');
/*!50001 CREATE VIEW `dim_supplier_current` AS SELECT 
 1 AS `supplier_sk`,
 1 AS `supplier_dk`,
 1 AS `tenant`,
 1 AS `code`,
 1 AS `born`,
 1 AS `name`,
 1 AS `email`,
 1 AS `street`,
 1 AS `city`,
 1 AS `tier`,
 1 AS `previous_tier`,
 1 AS `region`,
 1 AS `current_region`,
 1 AS `batch`,
 1 AS `segment`,
 1 AS `credit`,
 1 AS `changed`,
 1 AS `position`,
 1 AS `area_sk`,
 1 AS `valid_from`,
 1 AS `valid_to`,
 1 AS `is_current`,
 1 AS `is_inferred`,
 1 AS `created_at`,
 1 AS `updated_at`*/;
CREATE TABLE `dim_supplier_forgotten` (
  `tenant` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `code` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`tenant`,`code`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_supplier_forgotten` VALUES ('north','c');
CREATE TABLE `dim_supplier_loads` (
  `load_id` bigint NOT NULL,
  `started_at` datetime(6) NOT NULL,
  `finished_at` datetime(6) NOT NULL,
  `effective_at` datetime(6) NOT NULL,
  `is_snapshot` smallint NOT NULL,
  `allow_mass_delete` smallint NOT NULL,
  `new_keys` bigint NOT NULL,
  `changed_keys` bigint NOT NULL,
  `overwritten_keys` bigint NOT NULL,
  `deleted_keys` bigint NOT NULL,
  `unchanged_keys` bigint NOT NULL,
  `max_rejects` bigint DEFAULT NULL,
  `rejected_rows` bigint DEFAULT NULL,
  `undo_depth` bigint DEFAULT NULL,
  `undone_at` datetime(6) DEFAULT NULL,
  `scope_tenant` varchar(5) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  PRIMARY KEY (`load_id`),
  KEY `dim_supplier_loads_idx` (`is_snapshot`,`effective_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_supplier_loads` VALUES (1,'2027-01-04 17:56:17.367622','2027-01-04 17:56:17.394864','2024-03-02 00:00:00.000000',0,0,4,0,0,0,0,0,0,NULL,NULL,NULL);
INSERT INTO `dim_supplier_loads` VALUES (2,'2027-01-04 17:56:17.414992','2027-01-04 17:56:17.436198','2024-03-04 00:00:00.000000',0,0,0,1,0,1,0,1,1,NULL,NULL,NULL);
INSERT INTO `dim_supplier_loads` VALUES (3,'2027-01-04 17:56:17.455140','2027-01-04 17:56:17.474262','2024-03-06 00:00:00.000000',0,0,0,0,0,0,1,0,0,NULL,NULL,NULL);
INSERT INTO `dim_supplier_loads` VALUES (4,'2027-01-04 17:56:17.623673','2027-01-04 17:56:17.651762','2024-03-07 00:00:00.000000',1,0,0,0,0,0,1,0,0,1,NULL,'south');
INSERT INTO `dim_supplier_loads` VALUES (5,'2027-01-04 17:56:17.689753','2027-01-04 17:56:17.713166','2024-03-08 00:00:00.000000',0,0,1,1,0,0,0,0,0,2,NULL,NULL);
INSERT INTO `dim_supplier_loads` VALUES (6,'2027-01-04 17:56:17.745188','2027-01-04 17:56:17.766012','2024-03-09 00:00:00.000000',0,0,1,0,0,0,0,0,0,NULL,'2027-01-04 17:56:17.781095',NULL);
CREATE TABLE `dim_supplier_rejects` (
  `scd_load_id` bigint NOT NULL,
  `scd_cause` varchar(600) COLLATE utf8mb4_0900_bin NOT NULL,
  `tenant` varchar(1000) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `code` varchar(1000) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `born` bigint DEFAULT NULL,
  `name` longtext COLLATE utf8mb4_0900_bin,
  `email` longtext COLLATE utf8mb4_0900_bin,
  `street` longtext COLLATE utf8mb4_0900_bin,
  `city` longtext COLLATE utf8mb4_0900_bin,
  `tier` longtext COLLATE utf8mb4_0900_bin,
  `region` longtext COLLATE utf8mb4_0900_bin,
  `batch` bigint DEFAULT NULL,
  `gone` tinyint(1) DEFAULT NULL,
  `credit` decimal(65,2) DEFAULT NULL,
  `changed` datetime(6) DEFAULT NULL,
  `position` bigint DEFAULT NULL,
  `segment` longtext COLLATE utf8mb4_0900_bin,
  KEY `dim_supplier_rejects_idx` (`scd_load_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_supplier_rejects` VALUES (2,'City: is longer than 8 characters','north','x',1990,'x of Reykjavik','x@example.com','x street','Reykjavik','tRe','rRe',7,0,10.50,'2024-03-04 00:00:00.000000',3,NULL);
CREATE TABLE `dim_supplier_removed` (
  `load_id` bigint NOT NULL,
  `surrogate` bigint NOT NULL,
  PRIMARY KEY (`load_id`,`surrogate`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_supplier_removed` VALUES (6,13);
CREATE TABLE `dim_supplier_seen` (
  `tenant` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `code` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `changed` datetime(6) NOT NULL,
  `position` bigint NOT NULL,
  `street` varchar(20) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `city` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `tier` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `region` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `batch` int DEFAULT NULL,
  `credit` decimal(8,2) DEFAULT NULL,
  `scd_deleted` smallint NOT NULL,
  `scd_sk` bigint DEFAULT NULL,
  `segment` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  PRIMARY KEY (`tenant`,`code`,`changed`,`position`),
  CONSTRAINT `dim_supplier_seen_chk_1` CHECK (((`scd_deleted` = 1) or (`scd_sk` is not null)))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_supplier_seen` VALUES ('north','a','2024-03-02 00:00:00.000000',1,'a street','Rome','tRo','rRo',7,10.50,0,1,NULL);
INSERT INTO `dim_supplier_seen` VALUES ('north','a','2024-03-04 00:00:00.000000',3,'a street','Oslo','tOs','rOs',7,10.50,0,8,NULL);
INSERT INTO `dim_supplier_seen` VALUES ('north','a','2024-03-06 00:00:00.000000',5,'a street','Oslo','tOs','rOs',7,10.50,0,8,NULL);
INSERT INTO `dim_supplier_seen` VALUES ('north','b','2024-03-02 00:00:00.000000',1,'b street','Rome','tRo','rRo',7,10.50,0,2,NULL);
INSERT INTO `dim_supplier_seen` VALUES ('north','b','2024-03-04 00:00:00.000000',3,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL);
INSERT INTO `dim_supplier_seen` VALUES ('north','c','2024-03-02 00:00:00.000000',1,NULL,'Rome','tRo','rRo',7,10.50,0,3,NULL);
INSERT INTO `dim_supplier_seen` VALUES ('north','d','2024-03-08 00:00:00.000000',7,'d street','Bern','tBe','rBe',7,10.50,0,10,'retail');
INSERT INTO `dim_supplier_seen` VALUES ('south','z','2024-03-02 00:00:00.000000',1,'z street','Rome','tRo','rRo',7,10.50,0,4,'retail');
INSERT INTO `dim_supplier_seen` VALUES ('south','z','2024-03-07 00:00:00.000000',6,'z street','Rome','tRo','rRo',7,10.50,0,4,'retail');
INSERT INTO `dim_supplier_seen` VALUES ('south','z','2024-03-08 00:00:00.000000',7,'z street','Riga','tRi','rRi',7,10.50,0,11,'retail');
CREATE TABLE `dim_supplier_shape` (
  `item` varchar(300) COLLATE utf8mb4_0900_bin NOT NULL,
  `definition` varchar(1000) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`item`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_supplier_shape` VALUES ('column area_sk','unmanaged integer');
INSERT INTO `dim_supplier_shape` VALUES ('column batch','carry int from -2147483648 to 2147483647');
INSERT INTO `dim_supplier_shape` VALUES ('column born','type0 int from -2147483648 to 2147483647');
INSERT INTO `dim_supplier_shape` VALUES ('column changed','time time');
INSERT INTO `dim_supplier_shape` VALUES ('column city','type2 text size=8');
INSERT INTO `dim_supplier_shape` VALUES ('column code','key text size=5');
INSERT INTO `dim_supplier_shape` VALUES ('column created_at','created');
INSERT INTO `dim_supplier_shape` VALUES ('column credit','type2 decimal precision=8 scale=2');
INSERT INTO `dim_supplier_shape` VALUES ('column email','type1 text size=20 pii');
INSERT INTO `dim_supplier_shape` VALUES ('column gone','deleted bool');
INSERT INTO `dim_supplier_shape` VALUES ('column is_current','flag, bool true or false');
INSERT INTO `dim_supplier_shape` VALUES ('column is_inferred','marks inferred members');
INSERT INTO `dim_supplier_shape` VALUES ('column name','type1 text size=20');
INSERT INTO `dim_supplier_shape` VALUES ('column position','sequence int');
INSERT INTO `dim_supplier_shape` VALUES ('column region','type6 text size=8');
INSERT INTO `dim_supplier_shape` VALUES ('column segment','type2 text size=8 or null');
INSERT INTO `dim_supplier_shape` VALUES ('column street','type2 text size=20 pii');
INSERT INTO `dim_supplier_shape` VALUES ('column supplier_dk','durable key');
INSERT INTO `dim_supplier_shape` VALUES ('column supplier_sk','identity int64');
INSERT INTO `dim_supplier_shape` VALUES ('column tenant','key text size=5');
INSERT INTO `dim_supplier_shape` VALUES ('column tier','type3 text size=8');
INSERT INTO `dim_supplier_shape` VALUES ('column updated_at','updated');
INSERT INTO `dim_supplier_shape` VALUES ('column valid_from','start');
INSERT INTO `dim_supplier_shape` VALUES ('column valid_to','end, 9999-12-31 00:00:00 while open');
INSERT INTO `dim_supplier_shape` VALUES ('current_table','supplier_current');
INSERT INTO `dim_supplier_shape` VALUES ('first_valid_from','1900-01-01 00:00:00');
INSERT INTO `dim_supplier_shape` VALUES ('late_window','720h0m0s');
INSERT INTO `dim_supplier_shape` VALUES ('rejects','true');
INSERT INTO `dim_supplier_shape` VALUES ('scope','tenant');
INSERT INTO `dim_supplier_shape` VALUES ('undo_loads','on');
INSERT INTO `dim_supplier_shape` VALUES ('unknown_member','-1');
CREATE TABLE `dim_supplier_state` (
  `format` smallint NOT NULL,
  `fingerprint` varchar(64) COLLATE utf8mb4_0900_bin NOT NULL,
  `turn` bigint NOT NULL,
  `last_durable_key` bigint NOT NULL,
  PRIMARY KEY (`fingerprint`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_supplier_state` VALUES (1,'1a7d277548b12d759b6133a7',9,7);
CREATE TABLE `dim_supplier_undo` (
  `scd_load_id` bigint NOT NULL,
  `supplier_sk` bigint NOT NULL,
  `tenant` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `code` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `supplier_dk` bigint DEFAULT NULL,
  `born` int DEFAULT NULL,
  `name` varchar(20) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `email` varchar(20) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `street` varchar(20) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `city` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `tier` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `previous_tier` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `region` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `current_region` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `batch` int DEFAULT NULL,
  `segment` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `credit` decimal(8,2) DEFAULT NULL,
  `changed` datetime(6) DEFAULT NULL,
  `position` bigint DEFAULT NULL,
  `valid_from` datetime(6) DEFAULT NULL,
  `valid_to` datetime(6) DEFAULT NULL,
  `is_current` tinyint(1) DEFAULT NULL,
  `is_inferred` tinyint(1) DEFAULT NULL,
  `created_at` datetime(6) DEFAULT NULL,
  `updated_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`scd_load_id`,`supplier_sk`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_supplier_undo` VALUES (4,4,'south','z',4,1990,'z of Rome','z@example.com','z street','Rome','tRo',NULL,'rRo','rRo',7,'retail',10.50,'2024-03-02 00:00:00.000000',1,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:17.367622','2027-01-04 17:56:17.367622');
INSERT INTO `dim_supplier_undo` VALUES (5,4,'south','z',4,1990,'z of Rome','z@example.com','z street','Rome','tRo',NULL,'rRo','rRo',7,'retail',10.50,'2024-03-02 00:00:00.000000',1,'1900-01-01 00:00:00.000000','9999-12-31 00:00:00.000000',1,0,'2027-01-04 17:56:17.367622','2027-01-04 17:56:17.367622');
CREATE TABLE `dim_supplier_undo_keys` (
  `scd_load_id` bigint NOT NULL,
  `tenant` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `code` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`scd_load_id`,`tenant`,`code`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_supplier_undo_keys` VALUES (4,'south','z');
INSERT INTO `dim_supplier_undo_keys` VALUES (5,'north','d');
INSERT INTO `dim_supplier_undo_keys` VALUES (5,'south','z');
CREATE TABLE `dim_supplier_undo_seen` (
  `scd_load_id` bigint NOT NULL,
  `tenant` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `code` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `changed` datetime(6) NOT NULL,
  `position` bigint NOT NULL,
  `street` varchar(20) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `city` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `tier` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `region` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `batch` int DEFAULT NULL,
  `segment` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `credit` decimal(8,2) DEFAULT NULL,
  `scd_deleted` smallint NOT NULL,
  `scd_sk` bigint DEFAULT NULL,
  PRIMARY KEY (`scd_load_id`,`tenant`,`code`,`changed`,`position`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_supplier_undo_seen` VALUES (4,'south','z','2024-03-02 00:00:00.000000',1,'z street','Rome','tRo','rRo',7,'retail',10.50,0,4);
INSERT INTO `dim_supplier_undo_seen` VALUES (5,'south','z','2024-03-02 00:00:00.000000',1,'z street','Rome','tRo','rRo',7,'retail',10.50,0,4);
INSERT INTO `dim_supplier_undo_seen` VALUES (5,'south','z','2024-03-07 00:00:00.000000',6,'z street','Rome','tRo','rRo',7,'retail',10.50,0,4);
CREATE TABLE `dim_supplier_unfilled` (
  `tenant` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `code` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `scd_field` bigint NOT NULL,
  `scd_waiting` bigint NOT NULL,
  `scd_since` datetime(6) NOT NULL,
  PRIMARY KEY (`tenant`,`code`,`scd_field`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `dim_supplier_unfilled` VALUES ('north','a',1,1,'2024-03-06 00:00:00.000000');
INSERT INTO `dim_supplier_unfilled` VALUES ('north','b',1,1,'2024-03-04 00:00:00.000000');
INSERT INTO `dim_supplier_unfilled` VALUES ('north','c',1,1,'2024-03-02 00:00:00.000000');
INSERT INTO `dim_supplier_unfilled` VALUES ('south','z',1,0,'2024-03-02 00:00:00.000000');
CREATE TABLE `stg_branch` (
  `code` longtext COLLATE utf8mb4_0900_bin,
  `city` longtext COLLATE utf8mb4_0900_bin
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
CREATE TABLE `stg_customer` (
  `tenant` longtext COLLATE utf8mb4_0900_bin,
  `code` longtext COLLATE utf8mb4_0900_bin,
  `born` bigint DEFAULT NULL,
  `name` longtext COLLATE utf8mb4_0900_bin,
  `email` longtext COLLATE utf8mb4_0900_bin,
  `street` longtext COLLATE utf8mb4_0900_bin,
  `city` longtext COLLATE utf8mb4_0900_bin,
  `tier` longtext COLLATE utf8mb4_0900_bin,
  `region` longtext COLLATE utf8mb4_0900_bin,
  `batch` bigint DEFAULT NULL,
  `gone` tinyint(1) DEFAULT NULL,
  `note` longtext COLLATE utf8mb4_0900_bin,
  `segment` longtext COLLATE utf8mb4_0900_bin
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
CREATE TABLE `stg_supplier` (
  `tenant` longtext COLLATE utf8mb4_0900_bin,
  `code` longtext COLLATE utf8mb4_0900_bin,
  `born` bigint DEFAULT NULL,
  `name` longtext COLLATE utf8mb4_0900_bin,
  `email` longtext COLLATE utf8mb4_0900_bin,
  `street` longtext COLLATE utf8mb4_0900_bin,
  `city` longtext COLLATE utf8mb4_0900_bin,
  `tier` longtext COLLATE utf8mb4_0900_bin,
  `region` longtext COLLATE utf8mb4_0900_bin,
  `batch` bigint DEFAULT NULL,
  `gone` tinyint(1) DEFAULT NULL,
  `credit` decimal(65,2) DEFAULT NULL,
  `changed` datetime(6) DEFAULT NULL,
  `position` bigint DEFAULT NULL,
  `segment` longtext COLLATE utf8mb4_0900_bin
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
CREATE TABLE `supplier_current` (
  `tenant` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `code` varchar(5) COLLATE utf8mb4_0900_bin NOT NULL,
  `supplier_sk` bigint NOT NULL,
  `supplier_dk` bigint NOT NULL,
  `born` int NOT NULL,
  `name` varchar(20) COLLATE utf8mb4_0900_bin NOT NULL,
  `email` varchar(20) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `street` varchar(20) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `city` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL,
  `tier` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL,
  `previous_tier` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `region` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL,
  `current_region` varchar(8) COLLATE utf8mb4_0900_bin NOT NULL,
  `batch` int NOT NULL,
  `credit` decimal(8,2) NOT NULL,
  `changed` datetime(6) NOT NULL,
  `position` bigint NOT NULL,
  `valid_from` datetime(6) NOT NULL,
  `is_inferred` tinyint(1) NOT NULL,
  `segment` varchar(8) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  PRIMARY KEY (`tenant`,`code`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `supplier_current` VALUES ('north','a',8,1,1990,'a of Oslo','a@example.com','a street','Oslo','tOs','tRo','rOs','rOs',7,10.50,'2024-03-04 00:00:00.000000',3,'2024-03-04 00:00:00.000000',0,NULL);
INSERT INTO `supplier_current` VALUES ('north','c',3,3,1990,'c of Rome',NULL,NULL,'Rome','tRo',NULL,'rRo','rRo',7,10.50,'2024-03-02 00:00:00.000000',1,'1900-01-01 00:00:00.000000',0,NULL);
INSERT INTO `supplier_current` VALUES ('north','d',10,6,1990,'d of Bern','d@example.com','d street','Bern','tBe',NULL,'rBe','rBe',7,10.50,'2024-03-08 00:00:00.000000',7,'1900-01-01 00:00:00.000000',0,'retail');
INSERT INTO `supplier_current` VALUES ('north','p',9,5,0,'',NULL,NULL,'','',NULL,'','',0,0.00,'1900-01-01 00:00:00.000000',0,'1900-01-01 00:00:00.000000',1,NULL);
INSERT INTO `supplier_current` VALUES ('south','z',11,4,1990,'z of Riga','z@example.com','z street','Riga','tRi','tRo','rRi','rRi',7,10.50,'2024-03-08 00:00:00.000000',7,'2024-03-08 00:00:00.000000',0,'retail');
/*!50001 DROP VIEW IF EXISTS `dim_branch_current`*/;
/*!50001 CREATE ALGORITHM=UNDEFINED */
/*!50013 SQL SECURITY DEFINER */
/*!50001 VIEW `dim_branch_current` AS select `dim`.`branch_id` AS `branch_id`,`dim`.`code` AS `code`,`dim`.`city` AS `city`,`dim`.`start_date` AS `start_date`,`dim`.`end_date` AS `end_date`,`dim`.`active` AS `active` from `dim_branch` `dim` where (`dim`.`active` = 'Y') */;
/*!50001 DROP VIEW IF EXISTS `dim_customer_current`*/;
/*!50001 CREATE ALGORITHM=UNDEFINED */
/*!50013 SQL SECURITY DEFINER */
/*!50001 VIEW `dim_customer_current` AS select `dim`.`customer_sk` AS `customer_sk`,`dim`.`customer_dk` AS `customer_dk`,`dim`.`tenant` AS `tenant`,`dim`.`code` AS `code`,`dim`.`born` AS `born`,`dim`.`name` AS `name`,`dim`.`email` AS `email`,`dim`.`street` AS `street`,`dim`.`city` AS `city`,`dim`.`tier` AS `tier`,`dim`.`previous_tier` AS `previous_tier`,`dim`.`region` AS `region`,`dim`.`current_region` AS `current_region`,`dim`.`batch` AS `batch`,`dim`.`segment` AS `segment`,`dim`.`note` AS `note`,`dim`.`area_sk` AS `area_sk`,`dim`.`valid_from` AS `valid_from`,`dim`.`valid_to` AS `valid_to`,`dim`.`is_current` AS `is_current`,`dim`.`is_inferred` AS `is_inferred`,`dim`.`created_at` AS `created_at`,`dim`.`updated_at` AS `updated_at` from `dim_customer` `dim` where (`dim`.`is_current` = true) */;
/*!50001 DROP VIEW IF EXISTS `dim_supplier_current`*/;
/*!50001 CREATE ALGORITHM=UNDEFINED */
/*!50013 SQL SECURITY DEFINER */
/*!50001 VIEW `dim_supplier_current` AS select `dim`.`supplier_sk` AS `supplier_sk`,`dim`.`supplier_dk` AS `supplier_dk`,`dim`.`tenant` AS `tenant`,`dim`.`code` AS `code`,`dim`.`born` AS `born`,`dim`.`name` AS `name`,`dim`.`email` AS `email`,`dim`.`street` AS `street`,`dim`.`city` AS `city`,`dim`.`tier` AS `tier`,`dim`.`previous_tier` AS `previous_tier`,`dim`.`region` AS `region`,`dim`.`current_region` AS `current_region`,`dim`.`batch` AS `batch`,`dim`.`segment` AS `segment`,`dim`.`credit` AS `credit`,`dim`.`changed` AS `changed`,`dim`.`position` AS `position`,`dim`.`area_sk` AS `area_sk`,`dim`.`valid_from` AS `valid_from`,`dim`.`valid_to` AS `valid_to`,`dim`.`is_current` AS `is_current`,`dim`.`is_inferred` AS `is_inferred`,`dim`.`created_at` AS `created_at`,`dim`.`updated_at` AS `updated_at` from `dim_supplier` `dim` where (`dim`.`is_current` = true) */;
