BEGIN TRANSACTION;
CREATE TABLE "auth_group" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(150) NOT NULL UNIQUE);
CREATE TABLE "auth_group_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "auth_permission" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "content_type_id" integer NOT NULL REFERENCES "django_content_type" ("id") DEFERRABLE INITIALLY DEFERRED, "codename" varchar(100) NOT NULL, "name" varchar(255) NOT NULL);
INSERT INTO "auth_permission" VALUES(1,1,'add_project','Can add project');
INSERT INTO "auth_permission" VALUES(2,1,'change_project','Can change project');
INSERT INTO "auth_permission" VALUES(3,1,'delete_project','Can delete project');
INSERT INTO "auth_permission" VALUES(4,1,'view_project','Can view project');
INSERT INTO "auth_permission" VALUES(5,2,'add_run','Can add run');
INSERT INTO "auth_permission" VALUES(6,2,'change_run','Can change run');
INSERT INTO "auth_permission" VALUES(7,2,'delete_run','Can delete run');
INSERT INTO "auth_permission" VALUES(8,2,'view_run','Can view run');
INSERT INTO "auth_permission" VALUES(9,3,'add_snapshot','Can add snapshot');
INSERT INTO "auth_permission" VALUES(10,3,'change_snapshot','Can change snapshot');
INSERT INTO "auth_permission" VALUES(11,3,'delete_snapshot','Can delete snapshot');
INSERT INTO "auth_permission" VALUES(12,3,'view_snapshot','Can view snapshot');
INSERT INTO "auth_permission" VALUES(13,4,'add_version','Can add version');
INSERT INTO "auth_permission" VALUES(14,4,'change_version','Can change version');
INSERT INTO "auth_permission" VALUES(15,4,'delete_version','Can delete version');
INSERT INTO "auth_permission" VALUES(16,4,'view_version','Can view version');
INSERT INTO "auth_permission" VALUES(17,5,'add_campaign','Can add campaign');
INSERT INTO "auth_permission" VALUES(18,5,'change_campaign','Can change campaign');
INSERT INTO "auth_permission" VALUES(19,5,'delete_campaign','Can delete campaign');
INSERT INTO "auth_permission" VALUES(20,5,'view_campaign','Can view campaign');
INSERT INTO "auth_permission" VALUES(21,6,'add_signinattempt','Can add sign in attempt');
INSERT INTO "auth_permission" VALUES(22,6,'change_signinattempt','Can change sign in attempt');
INSERT INTO "auth_permission" VALUES(23,6,'delete_signinattempt','Can delete sign in attempt');
INSERT INTO "auth_permission" VALUES(24,6,'view_signinattempt','Can view sign in attempt');
INSERT INTO "auth_permission" VALUES(25,7,'add_share','Can add share');
INSERT INTO "auth_permission" VALUES(26,7,'change_share','Can change share');
INSERT INTO "auth_permission" VALUES(27,7,'delete_share','Can delete share');
INSERT INTO "auth_permission" VALUES(28,7,'view_share','Can view share');
INSERT INTO "auth_permission" VALUES(29,8,'add_permission','Can add permission');
INSERT INTO "auth_permission" VALUES(30,8,'change_permission','Can change permission');
INSERT INTO "auth_permission" VALUES(31,8,'delete_permission','Can delete permission');
INSERT INTO "auth_permission" VALUES(32,8,'view_permission','Can view permission');
INSERT INTO "auth_permission" VALUES(33,9,'add_group','Can add group');
INSERT INTO "auth_permission" VALUES(34,9,'change_group','Can change group');
INSERT INTO "auth_permission" VALUES(35,9,'delete_group','Can delete group');
INSERT INTO "auth_permission" VALUES(36,9,'view_group','Can view group');
INSERT INTO "auth_permission" VALUES(37,10,'add_user','Can add user');
INSERT INTO "auth_permission" VALUES(38,10,'change_user','Can change user');
INSERT INTO "auth_permission" VALUES(39,10,'delete_user','Can delete user');
INSERT INTO "auth_permission" VALUES(40,10,'view_user','Can view user');
INSERT INTO "auth_permission" VALUES(41,11,'add_contenttype','Can add content type');
INSERT INTO "auth_permission" VALUES(42,11,'change_contenttype','Can change content type');
INSERT INTO "auth_permission" VALUES(43,11,'delete_contenttype','Can delete content type');
INSERT INTO "auth_permission" VALUES(44,11,'view_contenttype','Can view content type');
INSERT INTO "auth_permission" VALUES(45,12,'add_session','Can add session');
INSERT INTO "auth_permission" VALUES(46,12,'change_session','Can change session');
INSERT INTO "auth_permission" VALUES(47,12,'delete_session','Can delete session');
INSERT INTO "auth_permission" VALUES(48,12,'view_session','Can view session');
CREATE TABLE "auth_user" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "password" varchar(128) NOT NULL, "last_login" datetime NULL, "is_superuser" bool NOT NULL, "username" varchar(150) NOT NULL UNIQUE, "last_name" varchar(150) NOT NULL, "email" varchar(254) NOT NULL, "is_staff" bool NOT NULL, "is_active" bool NOT NULL, "date_joined" datetime NOT NULL, "first_name" varchar(150) NOT NULL);
INSERT INTO "auth_user" VALUES(1,'pbkdf2_sha256$1000000$7pOp2xYMlGGE4f8RzypGaN$2MMJEo2m3E4Y8D+6JkXkc5TA5ZMXXDi1LmuInjE+0v8=','2026-12-26 12:15:46.835392',0,'owner','','',0,1,'2026-12-26 12:15:27.811250','');
INSERT INTO "auth_user" VALUES(2,'pbkdf2_sha256$1000000$DvjhLV6Fd2hiu2rBXi23N2$WFTkGzInKktrIufN0LuhA1sdsbJaXN6VBAbdVGWDUUc=','2026-12-26 12:15:48.529577',0,'editor','','',0,1,'2026-12-26 12:15:32.582427','');
INSERT INTO "auth_user" VALUES(3,'pbkdf2_sha256$1000000$rZdbSizihWLkUiZn9gOYxA$+0V24WWQIlA3AvSN2yCFbQKiauwhGKG6kgXLVvHRdMc=',NULL,0,'viewer','','',0,1,'2026-12-26 12:15:37.164006','');
CREATE TABLE "auth_user_groups" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "auth_user_user_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "citweb_campaign" ("id" char(32) NOT NULL PRIMARY KEY, "name" varchar(120) NOT NULL, "summary" text NOT NULL, "created" datetime NOT NULL, "status" varchar(16) NOT NULL, "problem" text NOT NULL, "done" integer unsigned NOT NULL CHECK ("done" >= 0), "total" integer unsigned NOT NULL CHECK ("total" >= 0), "doing" text NOT NULL, "heartbeats" integer unsigned NOT NULL CHECK ("heartbeats" >= 0), "owner_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "stop_requested" bool NOT NULL);
INSERT INTO "citweb_campaign" VALUES('5f2e651daff7495aa4d60ff9ba7663a2','Two generators','default, pmedici on 2 models','2026-12-26 12:16:01.834123','done','',4,4,'SYN_BOOLC_0, pmedici: success',11,1,0);
CREATE TABLE "citweb_project" ("id" char(32) NOT NULL PRIMARY KEY, "name" varchar(120) NOT NULL, "revision" integer unsigned NOT NULL CHECK ("revision" >= 0), "created" datetime NOT NULL, "edited" datetime NOT NULL, "model_text" text NOT NULL, "seeds" text NOT NULL CHECK ((JSON_VALID("seeds") OR "seeds" IS NULL)), "seeds_model_text" text NOT NULL, "last_test_id" bigint unsigned NOT NULL CHECK ("last_test_id" >= 0), "owner_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "citweb_project" VALUES('0a098ff492874a79b2535e03f0224f19','Unowned',1,'2026-12-26 12:15:06.585304','2026-12-26 12:15:06.585322','Model Endless Parameters: a: [1 .. 3] b: [1 .. 3] c: [1 .. 3] d: [1 .. 3] e: [1 .. 3] f: [1 .. 3]','{"version": 1, "header": [], "rows": []}','Model Endless Parameters: a: [1 .. 3] b: [1 .. 3] c: [1 .. 3] d: [1 .. 3] e: [1 .. 3] f: [1 .. 3]',15,NULL);
INSERT INTO "citweb_project" VALUES('ac220a6c5ba940feb04748e0cd3328a1','Café <shop> & "more"',6,'2026-12-26 12:15:48.595825','2026-12-26 12:15:50.321653','Model Shop
// Every addition to CTWedge.
Parameters:
  browser : { Chrome (10), Firefox | FF, "Safari 17", ~Lynx }
  guest   : Boolean
  items   : { 1, 20, ~-1 }
  price   : { 0.5, 2.50 }
  città   : { Zürich, "=A1 <b>" }
Constraints:
  # browser = "Safari 17" => !guest #
  # if guest then items * price <= 10 else browser not in { Lynx } #
Relations:
  { guest, price, città } strength 3
Results:
  checkout:
    if items < 0 then "Empty cart"
    if guest && items > 10 then "Sign in"
    otherwise Accepted
  fee: if price > 1 then 0.10
','{"version": 1, "header": ["Test ID", "browser", "guest", "items", "price", "Note"], "rows": [["QA-1", "FF", "true", "1", "2.50", "Zo\u00eb''s \"first\", <i>whole</i>"], ["QA-2", "Safari 17", "true", "", "", "=1+1"], ["QA-3", "~Lynx", "", "", "", "two\nlines | 007"], ["QA-4", "Opera", "", "", "", "nothing can be kept"]]}','Model Shop
// Every addition to CTWedge.
Parameters:
  browser : { Chrome (10), Firefox | FF, "Safari 17", ~Lynx }
  guest   : Boolean
  items   : { 1, 20, ~-1 }
  price   : { 0.5, 2.50 }
  città   : { Zürich, "=A1 <b>" }
Constraints:
  # browser = "Safari 17" => !guest #
  # if guest then items * price <= 10 else browser not in { Lynx } #
Relations:
  { guest, price, città } strength 3
Results:
  checkout:
    if items < 0 then "Empty cart"
    if guest && items > 10 then "Sign in"
    otherwise Accepted
  fee: if price > 1 then 0.10
',24,1);
INSERT INTO "citweb_project" VALUES('82c1b89b71b24c3e91cfbb7cefa1a5a2','Disks',2,'2026-12-26 12:15:50.332958','2026-12-26 12:15:50.599123','# Volumes to format
Type: Primary, Logical | Extended, RAID-5 (3)
Size: 10, 500, 40000, ~-1
File system: FAT, FAT32, NTFS
Backup system: <File system>
Compression: On, Off
$Result: Fits, Full

{ Type, Size, Compression } @ 3

IF [File system] = "fat" THEN [Size] <= 4096;
IF [File system] LIKE "FAT*" THEN [Compression] = "Off" ELSE [Type] IN {"Primary", "RAID-5"};
[File system] <> [Backup system] OR NOT [Compression] = "On";
IF [Size] > 1000 THEN [$Result] = "Full" ELSE [$Result] = "Fits";
IF [Typo] = 1 THEN [Size] = 10;
','{"version": 1, "header": [], "rows": []}','# Volumes to format
Type: Primary, Logical | Extended, RAID-5 (3)
Size: 10, 500, 40000, ~-1
File system: FAT, FAT32, NTFS
Backup system: <File system>
Compression: On, Off
$Result: Fits, Full

{ Type, Size, Compression } @ 3

IF [File system] = "fat" THEN [Size] <= 4096;
IF [File system] LIKE "FAT*" THEN [Compression] = "Off" ELSE [Type] IN {"Primary", "RAID-5"};
[File system] <> [Backup system] OR NOT [Compression] = "On";
IF [Size] > 1000 THEN [$Result] = "Full" ELSE [$Result] = "Fits";
',20,1);
INSERT INTO "citweb_project" VALUES('209101998f7c4d56847c5b2bf4fb5381','Phones',2,'2026-12-26 12:15:50.725766','2026-12-26 12:15:51.086479','Model Phones

Parameters:
  screen : { small, large, folding }
  camera : { true, false }
  memory : { 2, 4, 8 }
  cards : { 1, 2 }

Constraints:
  # screen = folding => memory >= 4 #
  # camera = false || memory + cards > 3 #

Relations:
  { screen, camera, cards } strength 3
','{"version": 1, "header": ["screen", "camera", "memory", "cards"], "rows": [["large", "true", "8", "2"], ["small", "*", "2", "*"], ["folding", "true", "2", "1"]]}','Model Phones

Parameters:
  screen : { small, large, folding }
  camera : { true, false }
  memory : { 2, 4, 8 }
  cards : { 1, 2 }

Constraints:
  # screen = folding => memory >= 4 #
  # camera = false || memory + cards > 3 #

Relations:
  { screen, camera, cards } strength 3
',19,2);
INSERT INTO "citweb_project" VALUES('f07cfdddc314406b9ef3c25b540d96aa','Evolving',2,'2026-12-26 12:15:51.098443','2026-12-26 12:15:51.139114','Model Endless Parameters: a: [1 .. 3] b: [1 .. 3] c: [1 .. 3] d: [1 .. 3] e: [1 .. 3] f: [1 .. 3]','{"version": 1, "header": ["a", "b", "Ticket"], "rows": [["1", "2", "BUG-7"]]}','Model Endless Parameters: a: [1 .. 3] b: [1 .. 3] c: [1 .. 3] d: [1 .. 3] e: [1 .. 3] f: [1 .. 3]',19,1);
CREATE TABLE "citweb_run" ("id" char(32) NOT NULL PRIMARY KEY, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "kind" varchar(16) NOT NULL, "strength" integer unsigned NOT NULL CHECK ("strength" >= 0), "effort" varchar(16) NOT NULL, "time_limit" real NULL, "on_conflict" varchar(16) NOT NULL, "random_seed" bigint NOT NULL, "dont_care" bool NOT NULL, "status" varchar(16) NOT NULL, "stop_requested" bool NOT NULL, "progress" text NOT NULL CHECK ((JSON_VALID("progress") OR "progress" IS NULL)), "problems" text NOT NULL CHECK ((JSON_VALID("problems") OR "problems" IS NULL)), "tests" integer unsigned NULL CHECK ("tests" >= 0), "created" datetime NOT NULL, "started" datetime NULL, "finished" datetime NULL, "project_id" char(32) NOT NULL REFERENCES "citweb_project" ("id") DEFERRABLE INITIALLY DEFERRED, "generator" varchar(120) NOT NULL, "heartbeats" integer unsigned NOT NULL CHECK ("heartbeats" >= 0), "parent_id" char(32) NULL REFERENCES "citweb_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "run_numbers_differ" UNIQUE ("project_id", "number"));
INSERT INTO "citweb_run" VALUES('d4ee7694e12c4f6cbc3dca3c14e20bbc',1,'generate',2,'fast',NULL,'repair',0,0,'done',0,'{}','[]',15,'2026-12-26 12:15:07.150406','2026-12-26 12:15:12.702292','2026-12-26 12:15:12.726407','0a098ff492874a79b2535e03f0224f19','default',0,NULL);
INSERT INTO "citweb_run" VALUES('27467915bbf44c238dcee94290b7de4f',2,'generate',2,'normal',3600.0,'repair',0,0,'cancelled',0,'{}','[]',NULL,'2026-12-26 12:15:12.775782','2026-12-26 12:15:12.790873','2026-12-26 12:15:12.797832','0a098ff492874a79b2535e03f0224f19','default',1,NULL);
INSERT INTO "citweb_run" VALUES('36b34d54e94f4706a8581259d100780a',3,'generate',2,'normal',3600.0,'repair',0,0,'interrupted',0,'{}','[]',NULL,'2026-12-26 12:15:12.831642',NULL,'2026-12-26 12:15:12.856299','0a098ff492874a79b2535e03f0224f19','default',0,NULL);
INSERT INTO "citweb_run" VALUES('6b2ae92dc9254c1bacb463f6ea100eb0',1,'generate',2,'normal',NULL,'repair',0,0,'done',0,'{"phase": "verifying", "done": 0, "tests": 13, "lower_bound": {"size": 13, "reason": "without negative values guest \u00d7 price \u00d7 citt\u00e0 has 8 feasible combinations; 2 negative values need 5 more tests"}}','[]',13,'2026-12-26 12:15:48.909233','2026-12-26 12:15:48.971560','2026-12-26 12:15:49.235502','ac220a6c5ba940feb04748e0cd3328a1','default',0,NULL);
INSERT INTO "citweb_run" VALUES('9d527edcd6bf41be8d408cbfab0fb420',2,'generate',2,'normal',NULL,'error',0,0,'failed',0,'{}','[{"severity": "error", "message": "This seed is not valid. It breaks ''browser = \"Safari 17\" => !guest'' (line 10).", "source": "seeds", "span": [2, 3, 2, 4]}, {"severity": "error", "message": "This seed is not valid. ''browser'' has no value ''Opera''.", "source": "seeds", "span": [4, 2, 4, 3]}]',NULL,'2026-12-26 12:15:49.341245','2026-12-26 12:15:49.370331','2026-12-26 12:15:49.394660','ac220a6c5ba940feb04748e0cd3328a1','default',0,NULL);
INSERT INTO "citweb_run" VALUES('cc92f75806254abdb5b4f26fc8cf5b65',3,'generate',2,'normal',NULL,'drop',7,1,'done',0,'{}','[]',13,'2026-12-26 12:15:49.471080','2026-12-26 12:15:49.481244','2026-12-26 12:15:49.561489','ac220a6c5ba940feb04748e0cd3328a1','default',0,NULL);
INSERT INTO "citweb_run" VALUES('b9d8ec5df5e8445cb5214f3e8ea122f7',4,'update',2,'normal',NULL,'repair',0,0,'done',0,'{}','[]',17,'2026-12-26 12:15:49.792928','2026-12-26 12:15:49.811576','2026-12-26 12:15:49.890407','ac220a6c5ba940feb04748e0cd3328a1','default',0,'6b2ae92dc9254c1bacb463f6ea100eb0');
INSERT INTO "citweb_run" VALUES('7b02fcee9e964d47974c4809e6f8e23d',1,'generate',1,'fast',NULL,'repair',0,0,'done',0,'{}','[]',20,'2026-12-26 12:15:50.399847','2026-12-26 12:15:50.409692','2026-12-26 12:15:50.453831','82c1b89b71b24c3e91cfbb7cefa1a5a2','default',0,NULL);
INSERT INTO "citweb_run" VALUES('9a33b38cdca1413aa38d0a9dc27b6761',2,'shrink',1,'normal',30.0,'repair',1,0,'done',0,'{}','[]',20,'2026-12-26 12:15:50.503132','2026-12-26 12:15:50.512148','2026-12-26 12:15:50.547612','82c1b89b71b24c3e91cfbb7cefa1a5a2','default',0,'7b02fcee9e964d47974c4809e6f8e23d');
INSERT INTO "citweb_run" VALUES('680c02a8248d48ebb43d289059a09213',3,'generate',2,'normal',NULL,'repair',0,0,'failed',0,'{}','[{"severity": "error", "message": "There is no parameter ''Typo''. Did you mean ''Type''?", "source": "model", "span": [15, 4, 15, 10]}]',NULL,'2026-12-26 12:15:50.621807','2026-12-26 12:15:50.635212','2026-12-26 12:15:50.648227','82c1b89b71b24c3e91cfbb7cefa1a5a2','default',0,NULL);
INSERT INTO "citweb_run" VALUES('3d802e3ce7c44761bf2660376481d334',1,'generate',2,'normal',NULL,'repair',0,1,'done',0,'{}','[]',12,'2026-12-26 12:15:50.836884','2026-12-26 12:15:50.857505','2026-12-26 12:15:50.892427','209101998f7c4d56847c5b2bf4fb5381','default',0,NULL);
INSERT INTO "citweb_run" VALUES('e00c7c0508734ffc9e0bbdc7fb778f23',2,'raise',3,'normal',NULL,'repair',0,0,'done',0,'{}','[]',19,'2026-12-26 12:15:50.960643','2026-12-26 12:15:50.986466','2026-12-26 12:15:51.020644','209101998f7c4d56847c5b2bf4fb5381','default',0,'3d802e3ce7c44761bf2660376481d334');
INSERT INTO "citweb_run" VALUES('125497d4f8c34ebbb5032aa6bb10a0f6',1,'generate',2,'normal',NULL,'repair',0,0,'done',0,'{"phase": "building", "done": 0, "tests": 0, "lower_bound": {"size": 9, "reason": "a \u00d7 b has 9 feasible pairs"}}','[]',16,'2026-12-26 12:15:51.161448','2026-12-26 12:15:51.172856','2026-12-26 12:16:01.296261','f07cfdddc314406b9ef3c25b540d96aa','pmedici',19,NULL);
INSERT INTO "citweb_run" VALUES('748f92412e8a4200b4762c3dc4974e44',2,'generate',1,'normal',NULL,'repair',0,0,'done',0,'{}','[]',3,'2026-12-26 12:16:01.395558','2026-12-26 12:16:01.407615','2026-12-26 12:16:01.434403','f07cfdddc314406b9ef3c25b540d96aa','default',0,NULL);
CREATE TABLE "citweb_share" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "role" varchar(8) NOT NULL, "project_id" char(32) NOT NULL REFERENCES "citweb_project" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_role_each" UNIQUE ("project_id", "user_id"));
INSERT INTO "citweb_share" VALUES(1,'edit','ac220a6c5ba940feb04748e0cd3328a1',2);
INSERT INTO "citweb_share" VALUES(2,'view','ac220a6c5ba940feb04748e0cd3328a1',3);
INSERT INTO "citweb_share" VALUES(3,'view','209101998f7c4d56847c5b2bf4fb5381',1);
CREATE TABLE "citweb_signinattempt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(64) NOT NULL, "address" text NOT NULL, "made" datetime NOT NULL);
CREATE TABLE "citweb_snapshot" ("run_id" char(32) NOT NULL PRIMARY KEY REFERENCES "citweb_run" ("id") DEFERRABLE INITIALLY DEFERRED, "model_text" text NOT NULL, "seeds" text NOT NULL CHECK ((JSON_VALID("seeds") OR "seeds" IS NULL)), "suite" text NULL CHECK ((JSON_VALID("suite") OR "suite" IS NULL)));
INSERT INTO "citweb_snapshot" VALUES('d4ee7694e12c4f6cbc3dca3c14e20bbc','Model Endless Parameters: a: [1 .. 3] b: [1 .. 3] c: [1 .. 3] d: [1 .. 3] e: [1 .. 3] f: [1 .. 3]','{"version": 1, "header": [], "rows": []}','{"version": 1, "model_name": "Endless", "parameters": [{"name": "a", "values": [1, 2, 3], "negatives": [], "span": [1, 27, 1, 28]}, {"name": "b", "values": [1, 2, 3], "negatives": [], "span": [1, 39, 1, 40]}, {"name": "c", "values": [1, 2, 3], "negatives": [], "span": [1, 51, 1, 52]}, {"name": "d", "values": [1, 2, 3], "negatives": [], "span": [1, 63, 1, 64]}, {"name": "e", "values": [1, 2, 3], "negatives": [], "span": [1, 75, 1, 76]}, {"name": "f", "values": [1, 2, 3], "negatives": [], "span": [1, 87, 1, 88]}], "rows": [[0, 0, 0, 0, 0, 0], [0, 1, 2, 1, 1, 1], [0, 2, 1, 2, 2, 2], [1, 1, 1, 0, 0, 1], [1, 2, 0, 1, 1, 0], [2, 2, 2, 0, 0, 2], [2, 1, 0, 2, 2, 1], [1, 0, 2, 2, 2, 2], [2, 0, 1, 1, 1, 0], [1, 1, 0, 0, 1, 2], [2, 1, 2, 0, 2, 0], [0, 2, 1, 1, 0, 2], [2, 0, 2, 1, 2, 1], [1, 0, 1, 2, 0, 0], [0, 2, 0, 2, 1, 1]], "free": [], "results": [], "ids": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], "evolution": null, "report": {"strength": 2, "mixed": false, "tests": 15, "covered": 135, "missing": 0, "infeasible": 0, "gains": [15, 15, 15, 13, 13, 13, 13, 11, 11, 4, 4, 2, 2, 2, 2], "invalid_tests": [], "missing_tuples": [], "notes": []}, "lower_bound": {"size": 9, "reason": "a \u00d7 b has 9 feasible pairs"}, "covered_by_seeds": 0, "extra_columns": [], "seeds": [], "repairs": [], "dropped": [], "notes": []}');
INSERT INTO "citweb_snapshot" VALUES('27467915bbf44c238dcee94290b7de4f','Model Endless Parameters: a: [1 .. 3] b: [1 .. 3] c: [1 .. 3] d: [1 .. 3] e: [1 .. 3] f: [1 .. 3]','{"version": 1, "header": [], "rows": []}',NULL);
INSERT INTO "citweb_snapshot" VALUES('36b34d54e94f4706a8581259d100780a','Model Endless Parameters: a: [1 .. 3] b: [1 .. 3] c: [1 .. 3] d: [1 .. 3] e: [1 .. 3] f: [1 .. 3]','{"version": 1, "header": [], "rows": []}',NULL);
INSERT INTO "citweb_snapshot" VALUES('6b2ae92dc9254c1bacb463f6ea100eb0','Model Shop
// Every addition to CTWedge.
Parameters:
  browser : { Chrome (10), Firefox | FF, "Safari 17", ~Lynx }
  guest   : Boolean
  items   : { 1, 20, ~-1 }
  price   : { 0.5, 2.50 }
  città   : { Zürich, "=A1 <b>" }
Constraints:
  # browser = "Safari 17" => !guest #
  # if guest then items * price <= 10 else browser not in { Lynx } #
Relations:
  { guest, price, città } strength 3
Results:
  checkout:
    if items < 0 then "Empty cart"
    if guest && items > 10 then "Sign in"
    otherwise Accepted
  fee: if price > 1 then 0.10
','{"version": 1, "header": ["Test ID", "browser", "guest", "items", "price", "Note"], "rows": [["QA-1", "FF", "true", "1", "2.50", "Zo\u00eb''s \"first\", <i>whole</i>"], ["QA-2", "Safari 17", "true", "", "", "=1+1"], ["QA-3", "~Lynx", "", "", "", "two\nlines | 007"], ["QA-4", "Opera", "", "", "", "nothing can be kept"]]}','{"version": 1, "model_name": "Shop", "parameters": [{"name": "browser", "values": ["Chrome", "Firefox", "Safari 17", "Lynx"], "negatives": [3], "span": [4, 3, 4, 10]}, {"name": "guest", "values": [false, true], "negatives": [], "span": [5, 3, 5, 8]}, {"name": "items", "values": [1, 20, -1], "negatives": [2], "span": [6, 3, 6, 8]}, {"name": "price", "values": [{"decimal": "0.5"}, {"decimal": "2.50"}], "negatives": [], "span": [7, 3, 7, 8]}, {"name": "citt\u00e0", "values": ["Z\u00fcrich", "=A1 <b>"], "negatives": [], "span": [8, 3, 8, 8]}], "rows": [[1, 1, 0, 1, 0], [2, 0, 1, 0, 1], [3, 1, 0, 1, 0], [0, 1, 0, 0, 1], [0, 0, 1, 1, 1], [1, 0, 1, 0, 0], [2, 0, 0, 1, 0], [0, 0, 2, 0, 0], [1, 1, 2, 1, 1], [0, 1, 1, 0, 0], [3, 1, 1, 0, 1], [1, 1, 0, 1, 1], [2, 0, 2, 1, 1]], "free": [], "results": [{"name": "checkout", "cells": ["Accepted", "Accepted", "Accepted", "Accepted", "Accepted", "Accepted", "Accepted", "Empty cart", "Empty cart", "Sign in", "Sign in", "Accepted", "Empty cart"]}, {"name": "fee", "cells": ["0.10", null, "0.10", null, "0.10", null, "0.10", null, "0.10", null, null, "0.10", "0.10"]}], "ids": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13], "evolution": null, "report": {"strength": 2, "mixed": true, "tests": 13, "covered": 71, "missing": 0, "infeasible": 3, "gains": [11, 11, 4, 9, 7, 7, 5, 4, 4, 3, 3, 2, 1], "invalid_tests": [], "missing_tuples": [], "notes": []}, "lower_bound": {"size": 13, "reason": "without negative values guest \u00d7 price \u00d7 citt\u00e0 has 8 feasible combinations; 2 negative values need 5 more tests"}, "covered_by_seeds": 6, "extra_columns": ["Test ID", "Note"], "seeds": [{"row": 1, "kept": [0, 1, 2, 3], "released": [], "extras": ["QA-1", "Zo\u00eb''s \"first\", <i>whole</i>"], "in_model": false}, {"row": 2, "kept": [0], "released": [1], "extras": ["QA-2", "=1+1"], "in_model": false}, {"row": 3, "kept": [0], "released": [], "extras": ["QA-3", "two\nlines | 007"], "in_model": false}], "repairs": [{"row": 2, "index": 1, "parameter": "guest", "old": "true", "new": false, "reason": "It breaks ''browser = \"Safari 17\" => !guest'' (line 10).", "constraints": [{"text": "browser = \"Safari 17\" => !guest", "span": [10, 3, 10, 38]}]}], "dropped": [{"row": 4, "reason": "It has no cell that can be kept. ''browser'' has no value ''Opera''.", "cells": [["browser", "Opera"], ["Test ID", "QA-4"], ["Note", "nothing can be kept"]], "in_model": false}], "notes": [{"severity": "warning", "message": "No rule gives ''fee'' a value in some tests, such as one with price = 0.5. Add a rule, or the cell stays empty.", "source": "model", "span": [19, 3, 19, 6]}]}');
INSERT INTO "citweb_snapshot" VALUES('9d527edcd6bf41be8d408cbfab0fb420','Model Shop
// Every addition to CTWedge.
Parameters:
  browser : { Chrome (10), Firefox | FF, "Safari 17", ~Lynx }
  guest   : Boolean
  items   : { 1, 20, ~-1 }
  price   : { 0.5, 2.50 }
  città   : { Zürich, "=A1 <b>" }
Constraints:
  # browser = "Safari 17" => !guest #
  # if guest then items * price <= 10 else browser not in { Lynx } #
Relations:
  { guest, price, città } strength 3
Results:
  checkout:
    if items < 0 then "Empty cart"
    if guest && items > 10 then "Sign in"
    otherwise Accepted
  fee: if price > 1 then 0.10
','{"version": 1, "header": ["Test ID", "browser", "guest", "items", "price", "Note"], "rows": [["QA-1", "FF", "true", "1", "2.50", "Zo\u00eb''s \"first\", <i>whole</i>"], ["QA-2", "Safari 17", "true", "", "", "=1+1"], ["QA-3", "~Lynx", "", "", "", "two\nlines | 007"], ["QA-4", "Opera", "", "", "", "nothing can be kept"]]}',NULL);
INSERT INTO "citweb_snapshot" VALUES('cc92f75806254abdb5b4f26fc8cf5b65','Model Shop
// Every addition to CTWedge.
Parameters:
  browser : { Chrome (10), Firefox | FF, "Safari 17", ~Lynx }
  guest   : Boolean
  items   : { 1, 20, ~-1 }
  price   : { 0.5, 2.50 }
  città   : { Zürich, "=A1 <b>" }
Constraints:
  # browser = "Safari 17" => !guest #
  # if guest then items * price <= 10 else browser not in { Lynx } #
Relations:
  { guest, price, città } strength 3
Results:
  checkout:
    if items < 0 then "Empty cart"
    if guest && items > 10 then "Sign in"
    otherwise Accepted
  fee: if price > 1 then 0.10
','{"version": 1, "header": ["Test ID", "browser", "guest", "items", "price", "Note"], "rows": [["QA-1", "FF", "true", "1", "2.50", "Zo\u00eb''s \"first\", <i>whole</i>"], ["QA-2", "Safari 17", "true", "", "", "=1+1"], ["QA-3", "~Lynx", "", "", "", "two\nlines | 007"], ["QA-4", "Opera", "", "", "", "nothing can be kept"]]}','{"version": 1, "model_name": "Shop", "parameters": [{"name": "browser", "values": ["Chrome", "Firefox", "Safari 17", "Lynx"], "negatives": [3], "span": [4, 3, 4, 10]}, {"name": "guest", "values": [false, true], "negatives": [], "span": [5, 3, 5, 8]}, {"name": "items", "values": [1, 20, -1], "negatives": [2], "span": [6, 3, 6, 8]}, {"name": "price", "values": [{"decimal": "0.5"}, {"decimal": "2.50"}], "negatives": [], "span": [7, 3, 7, 8]}, {"name": "citt\u00e0", "values": ["Z\u00fcrich", "=A1 <b>"], "negatives": [], "span": [8, 3, 8, 8]}], "rows": [[1, 1, 0, 1, 0], [3, 1, 0, 1, 0], [2, 0, 1, 1, 1], [0, 1, 1, 0, 0], [2, 0, 0, 0, 0], [1, 1, 0, 0, 1], [0, 1, 0, 1, 1], [0, 0, 2, 0, 0], [1, 1, 2, 1, 1], [1, 0, 1, 0, 1], [3, 1, 1, 0, 1], [0, 0, 1, 1, 0], [2, 0, 2, 0, 0]], "free": [[], [], [], [], [], [], [], [], [], [], [], [], [4]], "results": [{"name": "checkout", "cells": ["Accepted", "Accepted", "Accepted", "Sign in", "Accepted", "Accepted", "Accepted", "Empty cart", "Empty cart", "Accepted", "Sign in", "Accepted", "Empty cart"]}, {"name": "fee", "cells": ["0.10", "0.10", "0.10", null, null, null, "0.10", null, "0.10", null, null, "0.10", null]}], "ids": [1, 3, 14, 10, 15, 16, 17, 8, 9, 18, 11, 19, 20], "evolution": null, "report": {"strength": 2, "mixed": true, "tests": 13, "covered": 71, "missing": 0, "infeasible": 3, "gains": [11, 4, 11, 10, 8, 6, 4, 4, 4, 3, 3, 2, 1], "invalid_tests": [], "missing_tuples": [], "notes": []}, "lower_bound": {"size": 13, "reason": "without negative values guest \u00d7 price \u00d7 citt\u00e0 has 8 feasible combinations; 2 negative values need 5 more tests"}, "covered_by_seeds": 6, "extra_columns": ["Test ID", "Note"], "seeds": [{"row": 1, "kept": [0, 1, 2, 3], "released": [], "extras": ["QA-1", "Zo\u00eb''s \"first\", <i>whole</i>"], "in_model": false}, {"row": 3, "kept": [0], "released": [], "extras": ["QA-3", "two\nlines | 007"], "in_model": false}], "repairs": [], "dropped": [{"row": 2, "reason": "It breaks ''browser = \"Safari 17\" => !guest'' (line 10).", "cells": [["browser", "Safari 17"], ["guest", "true"], ["Test ID", "QA-2"], ["Note", "=1+1"]], "in_model": false}, {"row": 4, "reason": "''browser'' has no value ''Opera''.", "cells": [["browser", "Opera"], ["Test ID", "QA-4"], ["Note", "nothing can be kept"]], "in_model": false}], "notes": [{"severity": "warning", "message": "No rule gives ''fee'' a value in some tests, such as one with price = 0.5. Add a rule, or the cell stays empty.", "source": "model", "span": [19, 3, 19, 6]}]}');
INSERT INTO "citweb_snapshot" VALUES('b9d8ec5df5e8445cb5214f3e8ea122f7','Model Shop
// Every addition to CTWedge.
Parameters:
  browser : { Chrome (10), Firefox | FF, "Safari 17", ~Lynx }
  Guest   : Boolean
  items   : { 1, 5, 20, ~-1 }
  price   : { 0.5, 2.50 }
  città   : { Zürich, "=A1 <b>" }
Constraints:
  # browser = "Safari 17" => !Guest #
  # if Guest then items * price <= 10 else browser not in { Lynx } #
Relations:
  { Guest, price, città } strength 3
Results:
  checkout:
    if items < 0 then "Empty cart"
    if Guest && items > 10 then "Sign in"
    otherwise Accepted
  fee: if price > 1 then 0.10
','{"version": 1, "header": ["Test ID", "browser", "Guest", "items", "price", "Note"], "rows": [["QA-1", "FF", "true", "1", "2.50", "Zo\u00eb''s \"first\", <i>whole</i>"], ["QA-2", "Safari 17", "true", "", "", "=1+1"], ["QA-3", "~Lynx", "", "", "", "two\nlines | 007"], ["QA-4", "Opera", "", "", "", "nothing can be kept"]]}','{"version": 1, "model_name": "Shop", "parameters": [{"name": "browser", "values": ["Chrome", "Firefox", "Safari 17", "Lynx"], "negatives": [3], "span": [4, 3, 4, 10]}, {"name": "Guest", "values": [false, true], "negatives": [], "span": [5, 3, 5, 8]}, {"name": "items", "values": [1, 5, 20, -1], "negatives": [3], "span": [6, 3, 6, 8]}, {"name": "price", "values": [{"decimal": "0.5"}, {"decimal": "2.50"}], "negatives": [], "span": [7, 3, 7, 8]}, {"name": "citt\u00e0", "values": ["Z\u00fcrich", "=A1 <b>"], "negatives": [], "span": [8, 3, 8, 8]}], "rows": [[1, 1, 0, 1, 0], [2, 0, 2, 0, 1], [3, 1, 0, 1, 0], [0, 1, 0, 0, 1], [0, 0, 2, 1, 1], [1, 0, 2, 0, 0], [2, 0, 0, 1, 0], [0, 0, 3, 0, 0], [1, 1, 3, 1, 1], [0, 1, 2, 0, 0], [3, 1, 2, 0, 1], [1, 1, 0, 1, 1], [2, 0, 3, 1, 1], [0, 0, 1, 0, 0], [1, 1, 1, 0, 1], [2, 0, 1, 1, 1], [3, 1, 1, 0, 1]], "free": [], "results": [{"name": "checkout", "cells": ["Accepted", "Accepted", "Accepted", "Accepted", "Accepted", "Accepted", "Accepted", "Empty cart", "Empty cart", "Sign in", "Sign in", "Accepted", "Empty cart", "Accepted", "Accepted", "Accepted", "Accepted"]}, {"name": "fee", "cells": ["0.10", null, "0.10", null, "0.10", null, "0.10", null, "0.10", null, null, "0.10", "0.10", null, null, "0.10", null]}], "ids": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 21, 22, 23, 24], "evolution": {"source": 1, "carried": 13, "dropped_ids": []}, "report": {"strength": 2, "mixed": true, "tests": 17, "covered": 81, "missing": 0, "infeasible": 3, "gains": [11, 11, 4, 9, 7, 7, 5, 4, 4, 3, 3, 2, 1, 4, 3, 2, 1], "invalid_tests": [], "missing_tuples": [], "notes": []}, "lower_bound": {"size": 17, "reason": "without negative values browser \u00d7 items has 9 feasible pairs, and 2 seeds repeat one; 2 negative values need 6 more tests"}, "covered_by_seeds": 71, "extra_columns": ["Test ID", "Note"], "seeds": [{"row": 1, "kept": [0, 1, 2, 3, 4], "released": [], "extras": ["QA-1", "Zo\u00eb''s \"first\", <i>whole</i>"], "in_model": false}, {"row": 2, "kept": [0, 1, 2, 3, 4], "released": [], "extras": ["QA-2", "=1+1"], "in_model": false}, {"row": 3, "kept": [0, 1, 2, 3, 4], "released": [], "extras": ["QA-3", "two\nlines | 007"], "in_model": false}, {"row": 4, "kept": [0, 1, 2, 3, 4], "released": [], "extras": ["", ""], "in_model": false}, {"row": 5, "kept": [0, 1, 2, 3, 4], "released": [], "extras": ["", ""], "in_model": false}, {"row": 6, "kept": [0, 1, 2, 3, 4], "released": [], "extras": ["", ""], "in_model": false}, {"row": 7, "kept": [0, 1, 2, 3, 4], "released": [], "extras": ["", ""], "in_model": false}, {"row": 8, "kept": [0, 1, 2, 3, 4], "released": [], "extras": ["", ""], "in_model": false}, {"row": 9, "kept": [0, 1, 2, 3, 4], "released": [], "extras": ["", ""], "in_model": false}, {"row": 10, "kept": [0, 1, 2, 3, 4], "released": [], "extras": ["", ""], "in_model": false}, {"row": 11, "kept": [0, 1, 2, 3, 4], "released": [], "extras": ["", ""], "in_model": false}, {"row": 12, "kept": [0, 1, 2, 3, 4], "released": [], "extras": ["", ""], "in_model": false}, {"row": 13, "kept": [0, 1, 2, 3, 4], "released": [], "extras": ["", ""], "in_model": false}], "repairs": [], "dropped": [{"row": 4, "reason": "It has no cell that can be kept. ''browser'' has no value ''Opera''.", "cells": [["browser", "Opera"], ["Test ID", "QA-4"], ["Note", "nothing can be kept"]], "in_model": false}], "notes": [{"severity": "warning", "message": "No rule gives ''fee'' a value in some tests, such as one with price = 0.5. Add a rule, or the cell stays empty.", "source": "model", "span": [19, 3, 19, 6]}, {"severity": "note", "message": "The parameter ''guest'' is now ''Guest''.", "source": "", "span": null}]}');
INSERT INTO "citweb_snapshot" VALUES('7b02fcee9e964d47974c4809e6f8e23d','# Volumes to format
Type: Primary, Logical | Extended, RAID-5 (3)
Size: 10, 500, 40000, ~-1
File system: FAT, FAT32, NTFS
Backup system: <File system>
Compression: On, Off
$Result: Fits, Full

{ Type, Size, Compression } @ 3

IF [File system] = "fat" THEN [Size] <= 4096;
IF [File system] LIKE "FAT*" THEN [Compression] = "Off" ELSE [Type] IN {"Primary", "RAID-5"};
[File system] <> [Backup system] OR NOT [Compression] = "On";
IF [Size] > 1000 THEN [$Result] = "Full" ELSE [$Result] = "Fits";
','{"version": 1, "header": [], "rows": []}','{"version": 1, "model_name": "model", "parameters": [{"name": "Type", "values": ["Primary", "Logical", "RAID-5"], "negatives": [], "span": [2, 1, 2, 5]}, {"name": "Size", "values": [10, 500, 40000, -1], "negatives": [3], "span": [3, 1, 3, 5]}, {"name": "File system", "values": ["FAT", "FAT32", "NTFS"], "negatives": [], "span": [4, 1, 4, 12]}, {"name": "Backup system", "values": ["FAT", "FAT32", "NTFS"], "negatives": [], "span": [5, 1, 5, 14]}, {"name": "Compression", "values": ["On", "Off"], "negatives": [], "span": [6, 1, 6, 12]}], "rows": [[0, 0, 2, 0, 0], [1, 1, 0, 1, 1], [0, 2, 1, 2, 1], [2, 2, 2, 1, 0], [0, 3, 2, 0, 0], [0, 0, 1, 2, 1], [0, 1, 2, 0, 0], [0, 1, 1, 0, 1], [0, 2, 2, 1, 0], [1, 0, 1, 0, 1], [1, 2, 1, 1, 1], [2, 0, 2, 0, 0], [2, 0, 0, 2, 1], [2, 1, 2, 1, 0], [2, 1, 0, 2, 1], [2, 2, 2, 1, 1], [0, 3, 0, 1, 1], [1, 3, 1, 2, 1], [2, 3, 2, 0, 0], [2, 3, 0, 1, 1]], "free": [], "results": [{"name": "$Result", "cells": ["Fits", "Fits", "Full", "Full", "Fits", "Fits", "Fits", "Fits", "Full", "Fits", "Full", "Fits", "Fits", "Fits", "Fits", "Full", "Fits", "Fits", "Fits", "Fits"]}], "ids": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20], "evolution": null, "report": {"strength": 1, "mixed": true, "tests": 20, "covered": 35, "missing": 0, "infeasible": 4, "gains": [6, 6, 4, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1], "invalid_tests": [], "missing_tuples": [], "notes": []}, "lower_bound": {"size": 20, "reason": "without negative values Type \u00d7 Size \u00d7 Compression has 15 feasible combinations; the negative value needs 5 more tests"}, "covered_by_seeds": 0, "extra_columns": [], "seeds": [], "repairs": [], "dropped": [], "notes": [{"severity": "warning", "message": "Here a sub-model only adds its combinations at strength 3 to those covered. PICT would also treat it as one compound parameter.", "source": "model", "span": [9, 1, 9, 32]}]}');
INSERT INTO "citweb_snapshot" VALUES('9a33b38cdca1413aa38d0a9dc27b6761','# Volumes to format
Type: Primary, Logical | Extended, RAID-5 (3)
Size: 10, 500, 40000, ~-1
File system: FAT, FAT32, NTFS
Backup system: <File system>
Compression: On, Off
$Result: Fits, Full

{ Type, Size, Compression } @ 3

IF [File system] = "fat" THEN [Size] <= 4096;
IF [File system] LIKE "FAT*" THEN [Compression] = "Off" ELSE [Type] IN {"Primary", "RAID-5"};
[File system] <> [Backup system] OR NOT [Compression] = "On";
IF [Size] > 1000 THEN [$Result] = "Full" ELSE [$Result] = "Fits";
','{"version": 1, "header": [], "rows": []}','{"version": 1, "model_name": "model", "parameters": [{"name": "Type", "values": ["Primary", "Logical", "RAID-5"], "negatives": [], "span": [2, 1, 2, 5]}, {"name": "Size", "values": [10, 500, 40000, -1], "negatives": [3], "span": [3, 1, 3, 5]}, {"name": "File system", "values": ["FAT", "FAT32", "NTFS"], "negatives": [], "span": [4, 1, 4, 12]}, {"name": "Backup system", "values": ["FAT", "FAT32", "NTFS"], "negatives": [], "span": [5, 1, 5, 14]}, {"name": "Compression", "values": ["On", "Off"], "negatives": [], "span": [6, 1, 6, 12]}], "rows": [[0, 0, 2, 0, 0], [1, 1, 0, 1, 1], [0, 2, 1, 2, 1], [2, 2, 2, 1, 0], [0, 3, 2, 0, 0], [0, 0, 1, 2, 1], [0, 1, 2, 0, 0], [0, 1, 1, 0, 1], [0, 2, 2, 1, 0], [1, 0, 1, 0, 1], [1, 2, 1, 1, 1], [2, 0, 2, 0, 0], [2, 0, 0, 2, 1], [2, 1, 2, 1, 0], [2, 1, 0, 2, 1], [2, 2, 2, 1, 1], [0, 3, 0, 1, 1], [1, 3, 1, 2, 1], [2, 3, 2, 0, 0], [2, 3, 0, 1, 1]], "free": [], "results": [{"name": "$Result", "cells": ["Fits", "Fits", "Full", "Full", "Fits", "Fits", "Fits", "Fits", "Full", "Fits", "Full", "Fits", "Fits", "Fits", "Fits", "Full", "Fits", "Fits", "Fits", "Fits"]}], "ids": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20], "evolution": null, "report": {"strength": 1, "mixed": true, "tests": 20, "covered": 35, "missing": 0, "infeasible": 4, "gains": [6, 6, 4, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1], "invalid_tests": [], "missing_tuples": [], "notes": []}, "lower_bound": {"size": 20, "reason": "without negative values Type \u00d7 Size \u00d7 Compression has 15 feasible combinations; the negative value needs 5 more tests"}, "covered_by_seeds": 0, "extra_columns": [], "seeds": [], "repairs": [], "dropped": [], "notes": [{"severity": "warning", "message": "Here a sub-model only adds its combinations at strength 3 to those covered. PICT would also treat it as one compound parameter.", "source": "model", "span": [9, 1, 9, 32]}]}');
INSERT INTO "citweb_snapshot" VALUES('680c02a8248d48ebb43d289059a09213','# Volumes to format
Type: Primary, Logical | Extended, RAID-5 (3)
Size: 10, 500, 40000, ~-1
File system: FAT, FAT32, NTFS
Backup system: <File system>
Compression: On, Off
$Result: Fits, Full

{ Type, Size, Compression } @ 3

IF [File system] = "fat" THEN [Size] <= 4096;
IF [File system] LIKE "FAT*" THEN [Compression] = "Off" ELSE [Type] IN {"Primary", "RAID-5"};
[File system] <> [Backup system] OR NOT [Compression] = "On";
IF [Size] > 1000 THEN [$Result] = "Full" ELSE [$Result] = "Fits";
IF [Typo] = 1 THEN [Size] = 10;
','{"version": 1, "header": [], "rows": []}',NULL);
INSERT INTO "citweb_snapshot" VALUES('3d802e3ce7c44761bf2660376481d334','[System]
Name: Phones

[Parameter]
-- What a handset may have
screen (enum): small, large, folding
camera (boolean): true, false
memory (int): 2, 4, 8
cards (int): 1, 2

[Relation]
R1: (screen, camera, cards, 3)

[Constraint]
screen = "folding" => memory >= 4
camera = false || memory + cards > 3

[Test Set]
screen,camera,memory,cards
large,true,8,2
small,*,2,*
folding,true,2,1
','{"version": 1, "header": [], "rows": []}','{"version": 1, "model_name": "Phones", "parameters": [{"name": "screen", "values": ["small", "large", "folding"], "negatives": [], "span": [6, 1, 6, 7]}, {"name": "camera", "values": [true, false], "negatives": [], "span": [7, 1, 7, 7]}, {"name": "memory", "values": [2, 4, 8], "negatives": [], "span": [8, 1, 8, 7]}, {"name": "cards", "values": [1, 2], "negatives": [], "span": [9, 1, 9, 6]}], "rows": [[1, 0, 2, 1], [0, 1, 0, 0], [2, 0, 1, 0], [2, 1, 2, 1], [0, 0, 0, 1], [1, 1, 1, 0], [0, 0, 2, 0], [0, 1, 1, 1], [1, 1, 0, 1], [1, 0, 1, 0], [2, 0, 2, 1], [2, 1, 2, 0]], "free": [[], [], [], [], [], [], [], [], [], [], [], []], "results": [], "ids": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], "evolution": null, "report": {"strength": 2, "mixed": true, "tests": 12, "covered": 48, "missing": 0, "infeasible": 1, "gains": [7, 7, 7, 6, 5, 5, 3, 3, 2, 1, 1, 1], "invalid_tests": [], "missing_tuples": [], "notes": []}, "lower_bound": {"size": 12, "reason": "screen \u00d7 camera \u00d7 cards has 12 feasible combinations"}, "covered_by_seeds": 12, "extra_columns": [], "seeds": [{"row": 20, "kept": [0, 1, 2, 3], "released": [], "extras": [], "in_model": true}, {"row": 21, "kept": [0, 2], "released": [], "extras": [], "in_model": true}, {"row": 22, "kept": [0, 1, 3], "released": [2], "extras": [], "in_model": true}], "repairs": [{"row": 22, "index": 2, "parameter": "memory", "old": "2", "new": 4, "reason": "It breaks ''screen = \"folding\" => memory >= 4'' (line 15).", "constraints": [{"text": "screen = \"folding\" => memory >= 4", "span": [15, 1, 15, 34]}]}], "dropped": [], "notes": []}');
INSERT INTO "citweb_snapshot" VALUES('e00c7c0508734ffc9e0bbdc7fb778f23','[System]
Name: Phones

[Parameter]
-- What a handset may have
screen (enum): small, large, folding
camera (boolean): true, false
memory (int): 2, 4, 8
cards (int): 1, 2

[Relation]
R1: (screen, camera, cards, 3)

[Constraint]
screen = "folding" => memory >= 4
camera = false || memory + cards > 3

[Test Set]
screen,camera,memory,cards
large,true,8,2
small,*,2,*
folding,true,2,1
','{"version": 1, "header": [], "rows": []}','{"version": 1, "model_name": "Phones", "parameters": [{"name": "screen", "values": ["small", "large", "folding"], "negatives": [], "span": [6, 1, 6, 7]}, {"name": "camera", "values": [true, false], "negatives": [], "span": [7, 1, 7, 7]}, {"name": "memory", "values": [2, 4, 8], "negatives": [], "span": [8, 1, 8, 7]}, {"name": "cards", "values": [1, 2], "negatives": [], "span": [9, 1, 9, 6]}], "rows": [[1, 0, 2, 1], [0, 1, 0, 0], [2, 0, 1, 0], [2, 1, 2, 1], [0, 0, 0, 1], [1, 1, 1, 0], [0, 0, 2, 0], [0, 1, 1, 1], [1, 1, 0, 1], [1, 0, 1, 0], [2, 0, 2, 1], [2, 1, 2, 0], [0, 0, 1, 0], [0, 1, 2, 1], [1, 1, 2, 0], [2, 1, 1, 1], [1, 0, 1, 1], [1, 0, 0, 1], [1, 1, 0, 0]], "free": [], "results": [], "ids": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19], "evolution": {"source": 1, "carried": 12, "dropped_ids": []}, "report": {"strength": 3, "mixed": false, "tests": 19, "covered": 55, "missing": 0, "infeasible": 5, "gains": [4, 4, 4, 4, 4, 4, 4, 4, 4, 2, 2, 3, 2, 2, 2, 2, 2, 1, 1], "invalid_tests": [], "missing_tuples": [], "notes": []}, "lower_bound": {"size": 18, "reason": "screen \u00d7 memory \u00d7 cards has 16 feasible combinations, and 2 seeds repeat one"}, "covered_by_seeds": 43, "extra_columns": [], "seeds": [{"row": 1, "kept": [0, 1, 2, 3], "released": [], "extras": [], "in_model": false}, {"row": 2, "kept": [0, 1, 2, 3], "released": [], "extras": [], "in_model": false}, {"row": 3, "kept": [0, 1, 2, 3], "released": [], "extras": [], "in_model": false}, {"row": 4, "kept": [0, 1, 2, 3], "released": [], "extras": [], "in_model": false}, {"row": 5, "kept": [0, 1, 2, 3], "released": [], "extras": [], "in_model": false}, {"row": 6, "kept": [0, 1, 2, 3], "released": [], "extras": [], "in_model": false}, {"row": 7, "kept": [0, 1, 2, 3], "released": [], "extras": [], "in_model": false}, {"row": 8, "kept": [0, 1, 2, 3], "released": [], "extras": [], "in_model": false}, {"row": 9, "kept": [0, 1, 2, 3], "released": [], "extras": [], "in_model": false}, {"row": 10, "kept": [0, 1, 2, 3], "released": [], "extras": [], "in_model": false}, {"row": 11, "kept": [0, 1, 2, 3], "released": [], "extras": [], "in_model": false}, {"row": 12, "kept": [0, 1, 2, 3], "released": [], "extras": [], "in_model": false}], "repairs": [], "dropped": [], "notes": []}');
INSERT INTO "citweb_snapshot" VALUES('125497d4f8c34ebbb5032aa6bb10a0f6','Model Endless Parameters: a: [1 .. 3] b: [1 .. 3] c: [1 .. 3] d: [1 .. 3] e: [1 .. 3] f: [1 .. 3]','{"version": 1, "header": ["a", "b", "Ticket"], "rows": [["1", "2", "BUG-7"]]}','{"version": 1, "model_name": "Endless", "parameters": [{"name": "a", "values": [1, 2, 3], "negatives": [], "span": [1, 27, 1, 28]}, {"name": "b", "values": [1, 2, 3], "negatives": [], "span": [1, 39, 1, 40]}, {"name": "c", "values": [1, 2, 3], "negatives": [], "span": [1, 51, 1, 52]}, {"name": "d", "values": [1, 2, 3], "negatives": [], "span": [1, 63, 1, 64]}, {"name": "e", "values": [1, 2, 3], "negatives": [], "span": [1, 75, 1, 76]}, {"name": "f", "values": [1, 2, 3], "negatives": [], "span": [1, 87, 1, 88]}], "rows": [[0, 1, 2, 0, 0, 0], [0, 0, 1, 2, 1, 1], [1, 0, 1, 1, 2, 2], [1, 1, 0, 0, 1, 1], [2, 0, 1, 0, 2, 1], [2, 1, 2, 1, 0, 2], [0, 2, 0, 1, 2, 2], [1, 2, 2, 2, 0, 0], [2, 2, 0, 2, 1, 0], [0, 0, 0, 1, 0, 0], [0, 1, 1, 2, 2, 0], [0, 0, 2, 1, 2, 1], [0, 2, 1, 0, 0, 1], [0, 0, 2, 1, 1, 2], [0, 0, 0, 0, 0, 2], [0, 0, 0, 2, 0, 2]], "free": [], "results": [], "ids": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16], "evolution": null, "report": {"strength": 2, "mixed": false, "tests": 16, "covered": 135, "missing": 0, "infeasible": 0, "gains": [15, 15, 14, 13, 9, 11, 12, 12, 9, 5, 6, 4, 5, 3, 1, 1], "invalid_tests": [], "missing_tuples": [], "notes": []}, "lower_bound": {"size": 9, "reason": "a \u00d7 b has 9 feasible pairs"}, "covered_by_seeds": 1, "extra_columns": ["Ticket"], "seeds": [{"row": 1, "kept": [0, 1], "released": [], "extras": ["BUG-7"], "in_model": false}], "repairs": [], "dropped": [], "notes": []}');
INSERT INTO "citweb_snapshot" VALUES('748f92412e8a4200b4762c3dc4974e44','Model Endless Parameters: a: [1 .. 3] b: [1 .. 3] c: [1 .. 3] d: [1 .. 3] e: [1 .. 3] f: [1 .. 3]','{"version": 1, "header": ["a", "b", "Ticket"], "rows": [["1", "2", "BUG-7"]]}','{"version": 1, "model_name": "Endless", "parameters": [{"name": "a", "values": [1, 2, 3], "negatives": [], "span": [1, 27, 1, 28]}, {"name": "b", "values": [1, 2, 3], "negatives": [], "span": [1, 39, 1, 40]}, {"name": "c", "values": [1, 2, 3], "negatives": [], "span": [1, 51, 1, 52]}, {"name": "d", "values": [1, 2, 3], "negatives": [], "span": [1, 63, 1, 64]}, {"name": "e", "values": [1, 2, 3], "negatives": [], "span": [1, 75, 1, 76]}, {"name": "f", "values": [1, 2, 3], "negatives": [], "span": [1, 87, 1, 88]}], "rows": [[0, 1, 0, 0, 0, 0], [1, 0, 1, 1, 1, 1], [2, 2, 2, 2, 2, 2]], "free": [], "results": [], "ids": [17, 18, 19], "evolution": null, "report": {"strength": 1, "mixed": false, "tests": 3, "covered": 18, "missing": 0, "infeasible": 0, "gains": [6, 6, 6], "invalid_tests": [], "missing_tuples": [], "notes": []}, "lower_bound": {"size": 3, "reason": "a has 3 feasible values"}, "covered_by_seeds": 2, "extra_columns": ["Ticket"], "seeds": [{"row": 1, "kept": [0, 1], "released": [], "extras": ["BUG-7"], "in_model": false}], "repairs": [], "dropped": [], "notes": []}');
CREATE TABLE "citweb_version" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "revision" integer unsigned NOT NULL CHECK ("revision" >= 0), "created" datetime NOT NULL, "cause" varchar(16) NOT NULL, "change" text NOT NULL, "model_text" text NOT NULL, "seeds" text NOT NULL CHECK ((JSON_VALID("seeds") OR "seeds" IS NULL)), "project_id" char(32) NOT NULL REFERENCES "citweb_project" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_version_a_revision" UNIQUE ("project_id", "revision"));
INSERT INTO "citweb_version" VALUES(1,3,'2026-12-26 12:15:49.784475','rename','The seeds follow the model''s new names: guest → Guest.','Model Shop
// Every addition to CTWedge.
Parameters:
  browser : { Chrome (10), Firefox | FF, "Safari 17", ~Lynx }
  Guest   : Boolean
  items   : { 1, 5, 20, ~-1 }
  price   : { 0.5, 2.50 }
  città   : { Zürich, "=A1 <b>" }
Constraints:
  # browser = "Safari 17" => !Guest #
  # if Guest then items * price <= 10 else browser not in { Lynx } #
Relations:
  { Guest, price, città } strength 3
Results:
  checkout:
    if items < 0 then "Empty cart"
    if Guest && items > 10 then "Sign in"
    otherwise Accepted
  fee: if price > 1 then 0.10
','{"version": 1, "header": ["Test ID", "browser", "guest", "items", "price", "Note"], "rows": [["QA-1", "FF", "true", "1", "2.50", "Zo\u00eb''s \"first\", <i>whole</i>"], ["QA-2", "Safari 17", "true", "", "", "=1+1"], ["QA-3", "~Lynx", "", "", "", "two\nlines | 007"], ["QA-4", "Opera", "", "", "", "nothing can be kept"]]}','ac220a6c5ba940feb04748e0cd3328a1');
INSERT INTO "citweb_version" VALUES(2,4,'2026-12-26 12:15:50.298131','suite-as-seeds','The seeds are now the 17 tests of run 4, and below them your 1 other seed.','Model Shop
// Every addition to CTWedge.
Parameters:
  browser : { Chrome (10), Firefox | FF, "Safari 17", ~Lynx }
  Guest   : Boolean
  items   : { 1, 5, 20, ~-1 }
  price   : { 0.5, 2.50 }
  città   : { Zürich, "=A1 <b>" }
Constraints:
  # browser = "Safari 17" => !Guest #
  # if Guest then items * price <= 10 else browser not in { Lynx } #
Relations:
  { Guest, price, città } strength 3
Results:
  checkout:
    if items < 0 then "Empty cart"
    if Guest && items > 10 then "Sign in"
    otherwise Accepted
  fee: if price > 1 then 0.10
','{"version": 1, "header": ["Test ID", "browser", "Guest", "items", "price", "Note"], "rows": [["QA-1", "FF", "true", "1", "2.50", "Zo\u00eb''s \"first\", <i>whole</i>"], ["QA-2", "Safari 17", "true", "", "", "=1+1"], ["QA-3", "~Lynx", "", "", "", "two\nlines | 007"], ["QA-4", "Opera", "", "", "", "nothing can be kept"]]}','ac220a6c5ba940feb04748e0cd3328a1');
INSERT INTO "citweb_version" VALUES(3,5,'2026-12-26 12:15:50.320936','restore','The model and the seeds were restored from run 1.','Model Shop
// Every addition to CTWedge.
Parameters:
  browser : { Chrome (10), Firefox | FF, "Safari 17", ~Lynx }
  Guest   : Boolean
  items   : { 1, 5, 20, ~-1 }
  price   : { 0.5, 2.50 }
  città   : { Zürich, "=A1 <b>" }
Constraints:
  # browser = "Safari 17" => !Guest #
  # if Guest then items * price <= 10 else browser not in { Lynx } #
Relations:
  { Guest, price, città } strength 3
Results:
  checkout:
    if items < 0 then "Empty cart"
    if Guest && items > 10 then "Sign in"
    otherwise Accepted
  fee: if price > 1 then 0.10
','{"version": 1, "header": ["Test ID", "browser", "Guest", "items", "price", "citt\u00e0", "Test ID (seed)", "Note"], "rows": [["T1", "Firefox", "true", "1", "2.50", "Z\u00fcrich", "QA-1", "Zo\u00eb''s \"first\", <i>whole</i>"], ["T2", "Safari 17", "false", "20", "0.5", "=A1 <b>", "QA-2", "=1+1"], ["T3", "Lynx", "true", "1", "2.50", "Z\u00fcrich", "QA-3", "two\nlines | 007"], ["T4", "Chrome", "true", "1", "0.5", "=A1 <b>", "", ""], ["T5", "Chrome", "false", "20", "2.50", "=A1 <b>", "", ""], ["T6", "Firefox", "false", "20", "0.5", "Z\u00fcrich", "", ""], ["T7", "Safari 17", "false", "1", "2.50", "Z\u00fcrich", "", ""], ["T8", "Chrome", "false", "-1", "0.5", "Z\u00fcrich", "", ""], ["T9", "Firefox", "true", "-1", "2.50", "=A1 <b>", "", ""], ["T10", "Chrome", "true", "20", "0.5", "Z\u00fcrich", "", ""], ["T11", "Lynx", "true", "20", "0.5", "=A1 <b>", "", ""], ["T12", "Firefox", "true", "1", "2.50", "=A1 <b>", "", ""], ["T13", "Safari 17", "false", "-1", "2.50", "=A1 <b>", "", ""], ["T21", "Chrome", "false", "5", "0.5", "Z\u00fcrich", "", ""], ["T22", "Firefox", "true", "5", "0.5", "=A1 <b>", "", ""], ["T23", "Safari 17", "false", "5", "2.50", "=A1 <b>", "", ""], ["T24", "Lynx", "true", "5", "0.5", "=A1 <b>", "", ""], ["", "Opera", "", "", "", "", "QA-4", "nothing can be kept"]]}','ac220a6c5ba940feb04748e0cd3328a1');
INSERT INTO "citweb_version" VALUES(4,1,'2026-12-26 12:15:51.085200','convert','The model is now written in CTWedge. The tests that it held are now among the seeds.','[System]
Name: Phones

[Parameter]
-- What a handset may have
screen (enum): small, large, folding
camera (boolean): true, false
memory (int): 2, 4, 8
cards (int): 1, 2

[Relation]
R1: (screen, camera, cards, 3)

[Constraint]
screen = "folding" => memory >= 4
camera = false || memory + cards > 3

[Test Set]
screen,camera,memory,cards
large,true,8,2
small,*,2,*
folding,true,2,1
','{"version": 1, "header": [], "rows": []}','209101998f7c4d56847c5b2bf4fb5381');
CREATE TABLE "django_content_type" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app_label" varchar(100) NOT NULL, "model" varchar(100) NOT NULL);
INSERT INTO "django_content_type" VALUES(1,'citweb','project');
INSERT INTO "django_content_type" VALUES(2,'citweb','run');
INSERT INTO "django_content_type" VALUES(3,'citweb','snapshot');
INSERT INTO "django_content_type" VALUES(4,'citweb','version');
INSERT INTO "django_content_type" VALUES(5,'citweb','campaign');
INSERT INTO "django_content_type" VALUES(6,'citweb','signinattempt');
INSERT INTO "django_content_type" VALUES(7,'citweb','share');
INSERT INTO "django_content_type" VALUES(8,'auth','permission');
INSERT INTO "django_content_type" VALUES(9,'auth','group');
INSERT INTO "django_content_type" VALUES(10,'auth','user');
INSERT INTO "django_content_type" VALUES(11,'contenttypes','contenttype');
INSERT INTO "django_content_type" VALUES(12,'sessions','session');
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
INSERT INTO "django_migrations" VALUES(1,'contenttypes','0001_initial','2026-12-26 12:15:05.478066');
INSERT INTO "django_migrations" VALUES(2,'contenttypes','0002_remove_content_type_name','2026-12-26 12:15:05.493190');
INSERT INTO "django_migrations" VALUES(3,'auth','0001_initial','2026-12-26 12:15:05.525056');
INSERT INTO "django_migrations" VALUES(4,'auth','0002_alter_permission_name_max_length','2026-12-26 12:15:05.544120');
INSERT INTO "django_migrations" VALUES(5,'auth','0003_alter_user_email_max_length','2026-12-26 12:15:05.562919');
INSERT INTO "django_migrations" VALUES(6,'auth','0004_alter_user_username_opts','2026-12-26 12:15:05.576094');
INSERT INTO "django_migrations" VALUES(7,'auth','0005_alter_user_last_login_null','2026-12-26 12:15:05.597781');
INSERT INTO "django_migrations" VALUES(8,'auth','0006_require_contenttypes_0002','2026-12-26 12:15:05.600153');
INSERT INTO "django_migrations" VALUES(9,'auth','0007_alter_validators_add_error_messages','2026-12-26 12:15:05.612103');
INSERT INTO "django_migrations" VALUES(10,'auth','0008_alter_user_username_max_length','2026-12-26 12:15:05.629543');
INSERT INTO "django_migrations" VALUES(11,'auth','0009_alter_user_last_name_max_length','2026-12-26 12:15:05.647485');
INSERT INTO "django_migrations" VALUES(12,'auth','0010_alter_group_name_max_length','2026-12-26 12:15:05.665016');
INSERT INTO "django_migrations" VALUES(13,'auth','0011_update_proxy_permissions','2026-12-26 12:15:05.678119');
INSERT INTO "django_migrations" VALUES(14,'auth','0012_alter_user_first_name_max_length','2026-12-26 12:15:05.697777');
INSERT INTO "django_migrations" VALUES(15,'citweb','0001_initial','2026-12-26 12:15:05.776545');
INSERT INTO "django_migrations" VALUES(16,'citweb','0002_benchmarks','2026-12-26 12:15:05.802474');
INSERT INTO "django_migrations" VALUES(17,'citweb','0003_team','2026-12-26 12:15:05.937186');
INSERT INTO "django_migrations" VALUES(18,'sessions','0001_initial','2026-12-26 12:15:05.943280');
CREATE TABLE "django_session" ("session_key" varchar(40) NOT NULL PRIMARY KEY, "session_data" text NOT NULL, "expire_date" datetime NOT NULL);
CREATE UNIQUE INDEX "django_content_type_app_label_model_76bd3d3b_uniq" ON "django_content_type" ("app_label", "model");
CREATE UNIQUE INDEX "auth_group_permissions_group_id_permission_id_0cd325b0_uniq" ON "auth_group_permissions" ("group_id", "permission_id");
CREATE INDEX "auth_group_permissions_group_id_b120cbf9" ON "auth_group_permissions" ("group_id");
CREATE INDEX "auth_group_permissions_permission_id_84c5c92e" ON "auth_group_permissions" ("permission_id");
CREATE UNIQUE INDEX "auth_user_groups_user_id_group_id_94350c0c_uniq" ON "auth_user_groups" ("user_id", "group_id");
CREATE INDEX "auth_user_groups_user_id_6a12ed8b" ON "auth_user_groups" ("user_id");
CREATE INDEX "auth_user_groups_group_id_97559544" ON "auth_user_groups" ("group_id");
CREATE UNIQUE INDEX "auth_user_user_permissions_user_id_permission_id_14a6b632_uniq" ON "auth_user_user_permissions" ("user_id", "permission_id");
CREATE INDEX "auth_user_user_permissions_user_id_a95ead1b" ON "auth_user_user_permissions" ("user_id");
CREATE INDEX "auth_user_user_permissions_permission_id_1fbb5f2c" ON "auth_user_user_permissions" ("permission_id");
CREATE UNIQUE INDEX "auth_permission_content_type_id_codename_01ab375a_uniq" ON "auth_permission" ("content_type_id", "codename");
CREATE INDEX "auth_permission_content_type_id_2f476e4b" ON "auth_permission" ("content_type_id");
CREATE INDEX "citweb_version_project_id_48896f1d" ON "citweb_version" ("project_id");
CREATE INDEX "citweb_campaign_owner_id_acc8b696" ON "citweb_campaign" ("owner_id");
CREATE INDEX "citweb_project_owner_id_b8510e72" ON "citweb_project" ("owner_id");
CREATE UNIQUE INDEX "one_run_at_a_time" ON "citweb_run" ("project_id") WHERE "status" IN ('queued', 'running');
CREATE INDEX "citweb_run_project_id_f90606ca" ON "citweb_run" ("project_id");
CREATE INDEX "citweb_run_parent_id_46eb1ff1" ON "citweb_run" ("parent_id");
CREATE INDEX "citweb_share_project_id_f7dd0e30" ON "citweb_share" ("project_id");
CREATE INDEX "citweb_share_user_id_7bfc2afd" ON "citweb_share" ("user_id");
CREATE INDEX "django_session_expire_date_a5c62663" ON "django_session" ("expire_date");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('django_migrations',18);
INSERT INTO "sqlite_sequence" VALUES('django_content_type',12);
INSERT INTO "sqlite_sequence" VALUES('auth_permission',48);
INSERT INTO "sqlite_sequence" VALUES('auth_group',0);
INSERT INTO "sqlite_sequence" VALUES('auth_user',3);
INSERT INTO "sqlite_sequence" VALUES('citweb_version',4);
INSERT INTO "sqlite_sequence" VALUES('citweb_signinattempt',2);
INSERT INTO "sqlite_sequence" VALUES('citweb_share',3);
COMMIT;
