BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'knock','first_schema','2026-12-30 04:11:21.138626+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'history','marks_and_moves','2026-12-30 04:11:21.145604+00:00');
INSERT INTO "_sqlite_migrations" VALUES(3,'history','stored_bytes','2026-12-30 04:11:21.146935+00:00');
INSERT INTO "_sqlite_migrations" VALUES(4,'history','logs_of_edits','2026-12-30 04:11:21.151537+00:00');
INSERT INTO "_sqlite_migrations" VALUES(5,'history','what_was_entered','2026-12-30 04:11:21.152272+00:00');
INSERT INTO "_sqlite_migrations" VALUES(6,'history','retired_keys','2026-12-30 04:11:21.152809+00:00');
INSERT INTO "_sqlite_migrations" VALUES(7,'tables','seats_and_deadlines','2026-12-30 04:11:21.154377+00:00');
INSERT INTO "_sqlite_migrations" VALUES(8,'tables','unlinked_devices','2026-12-30 04:11:21.154926+00:00');
INSERT INTO "_sqlite_migrations" VALUES(9,'tables','web_push','2026-12-30 04:11:21.155307+00:00');
INSERT INTO "_sqlite_migrations" VALUES(10,'events','events_as_logs','2026-12-30 04:11:21.161777+00:00');
INSERT INTO "_sqlite_migrations" VALUES(11,'clubs','index_clubs','2026-12-30 04:11:21.162924+00:00');
CREATE TABLE "accounts" (
   "id" TEXT PRIMARY KEY,
   "recovery" TEXT
, stored INTEGER NOT NULL DEFAULT 0);
INSERT INTO "accounts" VALUES('7dc92cac5a5fc6814fffe5e0',NULL,0);
INSERT INTO "accounts" VALUES('7742a03783daa8b6c0b72550',NULL,0);
INSERT INTO "accounts" VALUES('2f391a628e02e3208b7df7b2',NULL,717);
CREATE TABLE actions (
            match_id TEXT, position INTEGER, action TEXT, action_id TEXT, shuffle TEXT,
            PRIMARY KEY (match_id, position)
        ) WITHOUT ROWID;
CREATE TABLE "changes" (
   "id" INTEGER PRIMARY KEY,
   "account" TEXT,
   "token" TEXT
);
INSERT INTO "changes" VALUES(1,'7dc92cac5a5fc6814fffe5e0','78f4328bcea2');
INSERT INTO "changes" VALUES(2,'7dc92cac5a5fc6814fffe5e0','1c36148e9576');
INSERT INTO "changes" VALUES(3,'','6c882bbf1355');
INSERT INTO "changes" VALUES(4,'','91f8dd930e0d');
INSERT INTO "changes" VALUES(5,'7dc92cac5a5fc6814fffe5e0','841ffb3991f6');
INSERT INTO "changes" VALUES(6,'7742a03783daa8b6c0b72550','739af02b3d6e');
INSERT INTO "changes" VALUES(7,'','f7c3450083ee');
INSERT INTO "changes" VALUES(8,'7742a03783daa8b6c0b72550','fde7ff0266c0');
INSERT INTO "changes" VALUES(9,'7742a03783daa8b6c0b72550','ee2fc96df59c');
INSERT INTO "changes" VALUES(10,'7742a03783daa8b6c0b72550','aef831a65cf0');
INSERT INTO "changes" VALUES(11,'7dc92cac5a5fc6814fffe5e0','356209381a80');
INSERT INTO "changes" VALUES(12,'2f391a628e02e3208b7df7b2','0b6d03f50425');
INSERT INTO "changes" VALUES(13,'','97361eb44210');
INSERT INTO "changes" VALUES(14,'2f391a628e02e3208b7df7b2','0aa7ef2ef248');
INSERT INTO "changes" VALUES(15,'2f391a628e02e3208b7df7b2','82a9bdaa08dc');
INSERT INTO "changes" VALUES(16,'2f391a628e02e3208b7df7b2','4a472e964e8d');
INSERT INTO "changes" VALUES(17,'7dc92cac5a5fc6814fffe5e0','4dc2c8e73703');
INSERT INTO "changes" VALUES(18,'7dc92cac5a5fc6814fffe5e0','c07310bf2b86');
INSERT INTO "changes" VALUES(19,'7dc92cac5a5fc6814fffe5e0','b914e645a359');
INSERT INTO "changes" VALUES(20,'','0cd6d37d20c0');
INSERT INTO "changes" VALUES(21,'7dc92cac5a5fc6814fffe5e0','09537d68ba8e');
INSERT INTO "changes" VALUES(22,'','0c8adc60385a');
INSERT INTO "changes" VALUES(23,'7742a03783daa8b6c0b72550','2fc3e6398377');
INSERT INTO "changes" VALUES(24,'7742a03783daa8b6c0b72550','f84b361b023f');
INSERT INTO "changes" VALUES(25,'','1fe0fe44e79b');
INSERT INTO "changes" VALUES(26,'','d970c58b24b8');
INSERT INTO "changes" VALUES(27,'7742a03783daa8b6c0b72550','9db130537e2a');
INSERT INTO "changes" VALUES(28,'','d0744f1fb48b');
INSERT INTO "changes" VALUES(29,'7742a03783daa8b6c0b72550','da4879941834');
INSERT INTO "changes" VALUES(30,'','997ae5035f93');
INSERT INTO "changes" VALUES(31,'7dc92cac5a5fc6814fffe5e0','64d7f263fff0');
INSERT INTO "changes" VALUES(32,'7dc92cac5a5fc6814fffe5e0','77283c0fa06b');
INSERT INTO "changes" VALUES(33,'','719242cc40ff');
INSERT INTO "changes" VALUES(34,'','a0e0d049b134');
INSERT INTO "changes" VALUES(35,'7dc92cac5a5fc6814fffe5e0','22e3eac2f381');
INSERT INTO "changes" VALUES(36,'','7e1152ab7bbb');
INSERT INTO "changes" VALUES(37,'7dc92cac5a5fc6814fffe5e0','1886c56daa72');
INSERT INTO "changes" VALUES(38,'','3ea46ae519a1');
INSERT INTO "changes" VALUES(39,'7dc92cac5a5fc6814fffe5e0','cb5b42564131');
INSERT INTO "changes" VALUES(40,'','f934d24fbed3');
INSERT INTO "changes" VALUES(41,'7dc92cac5a5fc6814fffe5e0','b80d18c4c3de');
INSERT INTO "changes" VALUES(42,'','6632947a958a');
INSERT INTO "changes" VALUES(43,'2f391a628e02e3208b7df7b2','ec45c3d5f8b8');
INSERT INTO "changes" VALUES(44,'','c59a7745abea');
INSERT INTO "changes" VALUES(45,'','bbd1a3e59085');
INSERT INTO "changes" VALUES(46,'2f391a628e02e3208b7df7b2','2a524ebcbf5b');
INSERT INTO "changes" VALUES(47,'2f391a628e02e3208b7df7b2','62e55e098a54');
INSERT INTO "changes" VALUES(48,'2f391a628e02e3208b7df7b2','028879482876');
INSERT INTO "changes" VALUES(49,'2f391a628e02e3208b7df7b2','1fa32e2e26c7');
INSERT INTO "changes" VALUES(50,'','91603008803f');
INSERT INTO "changes" VALUES(51,'7dc92cac5a5fc6814fffe5e0','826bcb1235ea');
INSERT INTO "changes" VALUES(52,'','4a0b317543e9');
CREATE TABLE club_phones (
            club TEXT NOT NULL, author TEXT NOT NULL, person TEXT NOT NULL,
            members TEXT NOT NULL, footing TEXT NOT NULL, PRIMARY KEY (club, author));
INSERT INTO "club_phones" VALUES('c1234','3ba3f5f43b926026','m7KVLHL3XC','["m7KVLHL3XC"]','organiser');
INSERT INTO "club_phones" VALUES('c1234','bdb339768bc5e4fe','mVRQPNK26C','["mVRQPNK26C"]','removed');
INSERT INTO "club_phones" VALUES('c1234','cd93782b7fb95559','mPDHMH2KLF','["mPDHMH2KLF"]','organiser');
CREATE TABLE clubs (
            id TEXT PRIMARY KEY, code TEXT, seal_key TEXT NOT NULL, founder TEXT);
INSERT INTO "clubs" VALUES('c1234','MC7YLFLW','8b36fbf3d3f23e81f6d354447a9119b9',NULL);
CREATE TABLE copies (
            id INTEGER PRIMARY KEY, account TEXT, match_id TEXT, digest TEXT, record TEXT,
            UNIQUE (account, match_id, digest)
        );
CREATE TABLE deadlines (table_code TEXT PRIMARY KEY, due REAL) WITHOUT ROWID;
CREATE TABLE "devices" (
   "id" TEXT PRIMARY KEY,
   "account" TEXT,
   "label" TEXT,
   "added" REAL,
   "vouches" TEXT
, stint INTEGER NOT NULL DEFAULT 0, home TEXT, is_caught_up INTEGER NOT NULL DEFAULT 1);
INSERT INTO "devices" VALUES('3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547','7dc92cac5a5fc6814fffe5e0','phone',1.79860388644033527376e+09,'[]',0,'7dc92cac5a5fc6814fffe5e0',0);
INSERT INTO "devices" VALUES('bdb339768bc5e4fecbe55a442056919b2b325907d49bcbf3bf8de13781996a83','7742a03783daa8b6c0b72550','phone',1.79860388648611760134e+09,'[]',0,'7742a03783daa8b6c0b72550',0);
INSERT INTO "devices" VALUES('cd93782b7fb95559de14f738b65988af85d41dc1565f7c7d1ed2d035665b519c','2f391a628e02e3208b7df7b2','phone',1.79860388655053901672e+09,'[]',0,'2f391a628e02e3208b7df7b2',0);
CREATE TABLE "event_messages" (
   "id" INTEGER PRIMARY KEY,
   "event" TEXT,
   "slot" TEXT,
   "body" TEXT
);
CREATE TABLE "events" (
   "code" TEXT PRIMARY KEY,
   "desk" TEXT,
   "key" TEXT,
   "changed" REAL,
   "event" TEXT
, log INTEGER, ahead_by INTEGER NOT NULL DEFAULT 0, day TEXT, copy TEXT);
INSERT INTO "events" VALUES('R4MCW7','','df967eda541824a043e7703c2f0310baaa454415378569a735a0069a1a1bb843',1.79860388681162762644e+09,'{"format": 1, "title": "", "rules": "cafe", "options": {"target": 250, "pass_points": 10, "partner_pass": "pays", "count": "all", "capicu_points": 50, "chuchazo_points": 50, "redeal_doubles": 4}, "rounds_planned": 1, "people": [{"id": "44cb204f8298", "name": "Ana", "state": "here"}, {"id": "3c5ffda9e623", "name": "Bo", "state": "here"}, {"id": "f1cac25c6b7f", "name": "Cy", "state": "here"}, {"id": "300ef9c80e83", "name": "Di", "state": "here"}, {"id": "c795dd930114", "name": "Ed", "state": "here"}, {"id": "e409885c7520", "name": "Flo", "state": "here"}, {"id": "3457a2860fa9", "name": "Gil", "state": "here"}, {"id": "0b6d0d0704b6", "name": "Jos\u00e9", "state": "here"}], "players": [], "pairs": [], "member_ids": {}, "teams": ["Jos\u00e9 & Ed", "Cy & Ana", "Di & Bo", "Flo & Gil"], "team_ids": ["e032fddb-0007756", "e032fddb-0017634", "e032fddb-002eb51", "e032fddb-0030b00"], "members": [["Jos\u00e9", "Ed"], ["Cy", "Ana"], ["Di", "Bo"], ["Flo", "Gil"]], "removed": [], "disqualified": [], "draw": [1, 2, 0, 3], "rounds": [[{"teams": [1, 2], "phase": "swiss", "token": "33335f2f97c03de5", "started": 0, "score": [250, 150], "table": 1}, {"teams": [0, 3], "phase": "swiss", "token": "aa57d81e61339b53", "started": 0, "score": [260, 220], "table": 2}], [{"teams": [1, 0], "phase": "final", "left_before": [], "token": "917dffacc96511ad", "started": 0, "score": [100, 255], "table": 1}]], "prizes": [], "revision": 32, "date": "2026-01-09", "club": {"id": "c1234", "name": "Caf\u00e9 Sol"}, "field": 4, "code": "R4MCW7"}',2,0,'2026-01-09',NULL);
INSERT INTO "events" VALUES('FFMWC6','','080bf418217166474fe301f37715ce3f7c4770625975e4f7bfc6f7f29b60df6e',1.7986038869031074047e+09,'{"format": 1, "title": "", "rules": "cafe", "options": {"target": 250, "pass_points": 10, "partner_pass": "pays", "count": "all", "capicu_points": 50, "chuchazo_points": 50, "redeal_doubles": 4}, "rounds_planned": 3, "people": [], "players": [], "pairs": [], "member_ids": {}, "teams": [], "team_ids": [], "members": [], "removed": [], "disqualified": [], "draw": [], "rounds": [], "prizes": [], "revision": 4, "date": "2999-01-01", "club": {"id": "c1234", "name": "Caf\u00e9 Sol"}, "code": "FFMWC6"}',3,0,'2999-01-01',NULL);
CREATE TABLE "history" (
   "account" TEXT,
   "id" TEXT,
   "change" INTEGER,
   "deleted" INTEGER,
   "rules" TEXT,
   "started" TEXT,
   "seat" INTEGER,
   "winner" INTEGER,
   "share" TEXT,
   "position" INTEGER,
   "summary" TEXT,
   "record" TEXT, entered TEXT NOT NULL DEFAULT '{}',
   PRIMARY KEY ("account", "id")
);
INSERT INTO "history" VALUES('2f391a628e02e3208b7df7b2','p1',47,0,'cafe',NULL,NULL,1,NULL,1,'{"score": [0, 270], "winner": 1, "conceded": null, "hands": 1, "hands_won": [0, 1], "bonuses": {}, "deals": 0, "doubles_dealt": [0, 0, 0, 0], "pips_dealt": [0, 0, 0, 0], "checkpoint": {"position": 0, "score": [0, 0], "openers": [], "ties": 0}}','{"rules": "cafe", "options": {"target": 250, "pass_points": 10, "partner_pass": "pays", "count": "all", "capicu_points": 50, "chuchazo_points": 50, "redeal_doubles": 4}, "format": 1, "id": "p1", "venue": "pad", "players": [{"name": ""}, {"name": ""}, {"name": ""}, {"name": ""}], "hands": [{"noted": {"winner": 1, "points": [0, 270], "bonus": null, "extras": [], "finished": true}}], "revision": 1, "is_mirror": true}','{}');
CREATE TABLE "link_codes" (
   "id" TEXT PRIMARY KEY,
   "account" TEXT,
   "expires" REAL
, made_by TEXT, used_by TEXT);
CREATE TABLE log_edits (
            seq INTEGER PRIMARY KEY AUTOINCREMENT, log INTEGER, id TEXT, key TEXT, edit TEXT,
            UNIQUE (log, id)
        );
INSERT INTO "log_edits" VALUES(1,1,'7a7a68f545cb9bdc','club/name','{"id":"7a7a68f545cb9bdc","clock":1,"by":"3ba3f5f43b926026","key":"club/name","value":"Caf\u00e9 Sol","replaces":[]}');
INSERT INTO "log_edits" VALUES(2,1,'6ed1a67548c15a14','name/m7KVLHL3XC','{"id":"6ed1a67548c15a14","clock":2,"by":"3ba3f5f43b926026","key":"name/m7KVLHL3XC","value":"Ana","replaces":[]}');
INSERT INTO "log_edits" VALUES(3,1,'c69f697a40baff77','role/m7KVLHL3XC','{"id":"c69f697a40baff77","clock":3,"by":"3ba3f5f43b926026","key":"role/m7KVLHL3XC","value":"organiser","replaces":[]}');
INSERT INTO "log_edits" VALUES(4,1,'5eb462de1918b05e','phone/3ba3f5f43b926026','{"id":"5eb462de1918b05e","clock":4,"by":"3ba3f5f43b926026","key":"phone/3ba3f5f43b926026","value":"m7KVLHL3XC","replaces":[]}');
INSERT INTO "log_edits" VALUES(5,1,'dd531c19d046dc28','club/code','{"id":"dd531c19d046dc28","clock":5,"by":"3ba3f5f43b926026","key":"club/code","value":"7YKRY23T","replaces":[]}');
INSERT INTO "log_edits" VALUES(6,1,'d22ef61740290e85','name/mVRQPNK26C','{"id":"d22ef61740290e85","clock":6,"by":"server","key":"name/mVRQPNK26C","value":"Bo","replaces":[]}');
INSERT INTO "log_edits" VALUES(7,1,'831ddfb73a650a76','phone/bdb339768bc5e4fe','{"id":"831ddfb73a650a76","clock":7,"by":"server","key":"phone/bdb339768bc5e4fe","value":"mVRQPNK26C","replaces":[]}');
INSERT INTO "log_edits" VALUES(8,1,'83e50d45e5b9267b','name/mPDHMH2KLF','{"id":"83e50d45e5b9267b","clock":8,"by":"server","key":"name/mPDHMH2KLF","value":"Cy","replaces":[]}');
INSERT INTO "log_edits" VALUES(9,1,'cf125f50d79cd556','phone/cd93782b7fb95559','{"id":"cf125f50d79cd556","clock":9,"by":"server","key":"phone/cd93782b7fb95559","value":"mPDHMH2KLF","replaces":[]}');
INSERT INTO "log_edits" VALUES(10,1,'6b2974cddc041f5d','role/mVRQPNK26C','{"id":"6b2974cddc041f5d","clock":10,"by":"3ba3f5f43b926026","key":"role/mVRQPNK26C","value":"organiser","replaces":[]}');
INSERT INTO "log_edits" VALUES(11,1,'adfabcf9e2916079','role/mPDHMH2KLF','{"id":"adfabcf9e2916079","clock":11,"by":"3ba3f5f43b926026","key":"role/mPDHMH2KLF","value":"organiser","replaces":[]}');
INSERT INTO "log_edits" VALUES(12,2,'917f1018b34b2734','about/game','{"id":"917f1018b34b2734","clock":1,"by":"bdb339768bc5e4fe","key":"about/game","value":{"rules":"cafe","options":{}},"replaces":[]}');
INSERT INTO "log_edits" VALUES(13,2,'8e3613ac24023d48','about/rounds_planned','{"id":"8e3613ac24023d48","clock":2,"by":"bdb339768bc5e4fe","key":"about/rounds_planned","value":1,"replaces":[]}');
INSERT INTO "log_edits" VALUES(14,2,'bff9501ef9a6af42','about/date','{"id":"bff9501ef9a6af42","clock":3,"by":"bdb339768bc5e4fe","key":"about/date","value":"2026-01-09","replaces":[]}');
INSERT INTO "log_edits" VALUES(15,2,'c6740924af969368','about/club','{"id":"c6740924af969368","clock":4,"by":"bdb339768bc5e4fe","key":"about/club","value":{"id":"c1234","name":"Caf\u00e9 Sol"},"replaces":[]}');
INSERT INTO "log_edits" VALUES(16,2,'be09263a62c826e7','person/44cb204f8298','{"id":"be09263a62c826e7","clock":5,"by":"bdb339768bc5e4fe","key":"person/44cb204f8298","value":{"name":"Ana","state":"here"},"replaces":[]}');
INSERT INTO "log_edits" VALUES(17,2,'82e945f779c5d716','person/3c5ffda9e623','{"id":"82e945f779c5d716","clock":6,"by":"bdb339768bc5e4fe","key":"person/3c5ffda9e623","value":{"name":"Bo","state":"here"},"replaces":[]}');
INSERT INTO "log_edits" VALUES(18,2,'ed3d25c02aa134eb','person/f1cac25c6b7f','{"id":"ed3d25c02aa134eb","clock":7,"by":"bdb339768bc5e4fe","key":"person/f1cac25c6b7f","value":{"name":"Cy","state":"here"},"replaces":[]}');
INSERT INTO "log_edits" VALUES(19,2,'64dffd842a7a3744','person/300ef9c80e83','{"id":"64dffd842a7a3744","clock":8,"by":"bdb339768bc5e4fe","key":"person/300ef9c80e83","value":{"name":"Di","state":"here"},"replaces":[]}');
INSERT INTO "log_edits" VALUES(20,2,'07189c234dd4fcf9','person/c795dd930114','{"id":"07189c234dd4fcf9","clock":9,"by":"bdb339768bc5e4fe","key":"person/c795dd930114","value":{"name":"Ed","state":"here"},"replaces":[]}');
INSERT INTO "log_edits" VALUES(21,2,'4af2954f23e12ba3','person/e409885c7520','{"id":"4af2954f23e12ba3","clock":10,"by":"bdb339768bc5e4fe","key":"person/e409885c7520","value":{"name":"Flo","state":"here"},"replaces":[]}');
INSERT INTO "log_edits" VALUES(22,2,'1b720331fcedcf14','person/3457a2860fa9','{"id":"1b720331fcedcf14","clock":11,"by":"bdb339768bc5e4fe","key":"person/3457a2860fa9","value":{"name":"Gil","state":"here"},"replaces":[]}');
INSERT INTO "log_edits" VALUES(23,2,'e865a4a2b7cedee2','person/0b6d0d0704b6','{"id":"e865a4a2b7cedee2","clock":12,"by":"bdb339768bc5e4fe","key":"person/0b6d0d0704b6","value":{"name":"Jos\u00e9","state":"here"},"replaces":[]}');
INSERT INTO "log_edits" VALUES(24,2,'57bceb3e354df0e2','teams','{"id":"57bceb3e354df0e2","clock":13,"by":"bdb339768bc5e4fe","key":"teams","value":"e032fddb","replaces":[]}');
INSERT INTO "log_edits" VALUES(25,2,'fb1eedf2a5f5db97','luck/e032fddb','{"id":"fb1eedf2a5f5db97","clock":14,"by":"bdb339768bc5e4fe","key":"luck/e032fddb","value":["e032fddb-0017634","e032fddb-002eb51","e032fddb-0007756","e032fddb-0030b00"],"replaces":[]}');
INSERT INTO "log_edits" VALUES(26,2,'7b378020769da37f','team/e032fddb-0007756','{"id":"7b378020769da37f","clock":15,"by":"bdb339768bc5e4fe","key":"team/e032fddb-0007756","value":["0b6d0d0704b6","c795dd930114"],"replaces":[]}');
INSERT INTO "log_edits" VALUES(27,2,'b0ea6c67c0b89f59','team/e032fddb-0017634','{"id":"b0ea6c67c0b89f59","clock":16,"by":"bdb339768bc5e4fe","key":"team/e032fddb-0017634","value":["f1cac25c6b7f","44cb204f8298"],"replaces":[]}');
INSERT INTO "log_edits" VALUES(28,2,'5f3780b8e0680547','team/e032fddb-002eb51','{"id":"5f3780b8e0680547","clock":17,"by":"bdb339768bc5e4fe","key":"team/e032fddb-002eb51","value":["300ef9c80e83","3c5ffda9e623"],"replaces":[]}');
INSERT INTO "log_edits" VALUES(29,2,'b653b42ce79610e8','team/e032fddb-0030b00','{"id":"b653b42ce79610e8","clock":18,"by":"bdb339768bc5e4fe","key":"team/e032fddb-0030b00","value":["e409885c7520","3457a2860fa9"],"replaces":[]}');
INSERT INTO "log_edits" VALUES(30,2,'b6734bee21086345','round/e032fddb/1','{"id":"b6734bee21086345","clock":19,"by":"bdb339768bc5e4fe","key":"round/e032fddb/1","value":{"phase":"swiss","tables":[{"teams":["e032fddb-0017634","e032fddb-002eb51"]},{"teams":["e032fddb-0007756","e032fddb-0030b00"]}]},"replaces":[]}');
INSERT INTO "log_edits" VALUES(31,2,'300c3553f0a4858a','token/1/e032fddb-0017634/e032fddb-002eb51','{"id":"300c3553f0a4858a","clock":20,"by":"bdb339768bc5e4fe","key":"token/1/e032fddb-0017634/e032fddb-002eb51","value":"33335f2f97c03de5","replaces":[]}');
INSERT INTO "log_edits" VALUES(32,2,'89d421541ed86595','started/1/e032fddb-0017634/e032fddb-002eb51','{"id":"89d421541ed86595","clock":21,"by":"bdb339768bc5e4fe","key":"started/1/e032fddb-0017634/e032fddb-002eb51","value":0,"replaces":[]}');
INSERT INTO "log_edits" VALUES(33,2,'398943de8e1fc8ce','token/1/e032fddb-0007756/e032fddb-0030b00','{"id":"398943de8e1fc8ce","clock":22,"by":"bdb339768bc5e4fe","key":"token/1/e032fddb-0007756/e032fddb-0030b00","value":"aa57d81e61339b53","replaces":[]}');
INSERT INTO "log_edits" VALUES(34,2,'64a6bd8b6fef59ae','started/1/e032fddb-0007756/e032fddb-0030b00','{"id":"64a6bd8b6fef59ae","clock":23,"by":"bdb339768bc5e4fe","key":"started/1/e032fddb-0007756/e032fddb-0030b00","value":0,"replaces":[]}');
INSERT INTO "log_edits" VALUES(35,2,'6e4cd13a4aee1885','result/1/e032fddb-0017634/e032fddb-002eb51','{"id":"6e4cd13a4aee1885","clock":24,"by":"bdb339768bc5e4fe","key":"result/1/e032fddb-0017634/e032fddb-002eb51","value":{"score":[250,150]},"replaces":[]}');
INSERT INTO "log_edits" VALUES(36,2,'62f10ae803458685','result/1/e032fddb-0007756/e032fddb-0030b00','{"id":"62f10ae803458685","clock":25,"by":"bdb339768bc5e4fe","key":"result/1/e032fddb-0007756/e032fddb-0030b00","value":{"score":[260,220]},"replaces":[]}');
INSERT INTO "log_edits" VALUES(37,2,'dd234b3738a075dd','about/field','{"id":"dd234b3738a075dd","clock":26,"by":"bdb339768bc5e4fe","key":"about/field","value":4,"replaces":[]}');
INSERT INTO "log_edits" VALUES(38,2,'062a4dc32677df6d','round/e032fddb/2','{"id":"062a4dc32677df6d","clock":27,"by":"bdb339768bc5e4fe","key":"round/e032fddb/2","value":{"phase":"final","tables":[{"teams":["e032fddb-0017634","e032fddb-0007756"]}],"left_before":[]},"replaces":[]}');
INSERT INTO "log_edits" VALUES(39,2,'97c1cba32e067492','token/2/e032fddb-0007756/e032fddb-0017634','{"id":"97c1cba32e067492","clock":28,"by":"bdb339768bc5e4fe","key":"token/2/e032fddb-0007756/e032fddb-0017634","value":"917dffacc96511ad","replaces":[]}');
INSERT INTO "log_edits" VALUES(40,2,'b70dde50a1dfb91d','started/2/e032fddb-0007756/e032fddb-0017634','{"id":"b70dde50a1dfb91d","clock":29,"by":"bdb339768bc5e4fe","key":"started/2/e032fddb-0007756/e032fddb-0017634","value":0,"replaces":[]}');
INSERT INTO "log_edits" VALUES(41,2,'3ee831591d255adf','result/2/e032fddb-0007756/e032fddb-0017634','{"id":"3ee831591d255adf","clock":30,"by":"bdb339768bc5e4fe","key":"result/2/e032fddb-0007756/e032fddb-0017634","value":{"score":[255,100]},"replaces":[]}');
INSERT INTO "log_edits" VALUES(42,2,'ba7b1372a8b29c61','about/code','{"id":"ba7b1372a8b29c61","clock":31,"by":"server","key":"about/code","value":"R4MCW7","replaces":[]}');
INSERT INTO "log_edits" VALUES(43,2,'748e249d89da20fd','shown/e032fddb/2','{"id":"748e249d89da20fd","clock":32,"by":"server","key":"shown/e032fddb/2","value":"062a4dc32677df6d","replaces":[]}');
INSERT INTO "log_edits" VALUES(44,1,'cdbf7d96b4d6238e','name/ma797340112','{"id":"cdbf7d96b4d6238e","clock":12,"by":"bdb339768bc5e4fe","key":"name/ma797340112","value":"Jos\u00e9","replaces":[]}');
INSERT INTO "log_edits" VALUES(45,1,'8237eb5fe423e8c3','name/mfd2f361662','{"id":"8237eb5fe423e8c3","clock":13,"by":"bdb339768bc5e4fe","key":"name/mfd2f361662","value":"Ed","replaces":[]}');
INSERT INTO "log_edits" VALUES(46,1,'2b0c85e8217a806b','name/maed05551e2','{"id":"2b0c85e8217a806b","clock":14,"by":"bdb339768bc5e4fe","key":"name/maed05551e2","value":"Di","replaces":[]}');
INSERT INTO "log_edits" VALUES(47,1,'4de1da28058b7a20','name/me8d265974a','{"id":"4de1da28058b7a20","clock":15,"by":"bdb339768bc5e4fe","key":"name/me8d265974a","value":"Flo","replaces":[]}');
INSERT INTO "log_edits" VALUES(48,1,'a1e701f6a898024c','name/m3abf9bfd80','{"id":"a1e701f6a898024c","clock":16,"by":"bdb339768bc5e4fe","key":"name/m3abf9bfd80","value":"Gil","replaces":[]}');
INSERT INTO "log_edits" VALUES(49,1,'0cb045c2ffc3290c','night/df967eda541824a0','{"id":"0cb045c2ffc3290c","clock":17,"by":"bdb339768bc5e4fe","key":"night/df967eda541824a0","value":{"notice":{"id":"df967eda541824a0","title":"","date":"2026-01-09","time":"","place":"","note":"","code":"R4MCW7"},"format":{"rules":"cafe","options":{"target":250,"pass_points":10,"partner_pass":"pays","count":"all","capicu_points":50,"chuchazo_points":50,"redeal_doubles":4},"rounds_planned":1,"prizes":[],"capacity":0},"revision":32,"teams":[{"members":["ma797340112","mfd2f361662"],"wins":1,"differential":40},{"members":["mPDHMH2KLF","m7KVLHL3XC"],"wins":1,"differential":100},{"members":["maed05551e2","mVRQPNK26C"],"wins":0,"differential":-100},{"members":["me8d265974a","m3abf9bfd80"],"wins":0,"differential":-40}],"finalists":[0,1],"matches":[[1,2],[0,3],[0,1]],"typed":{"ma797340112":"ma797340112","mfd2f361662":"mfd2f361662","m614b9b6b62":"mPDHMH2KLF","m4d16b6b2a8":"m7KVLHL3XC","maed05551e2":"maed05551e2","m11c33fd3e0":"mVRQPNK26C","me8d265974a":"me8d265974a","m3abf9bfd80":"m3abf9bfd80"}},"replaces":[]}');
INSERT INTO "log_edits" VALUES(50,3,'67c2b9f0ea47931c','about/game','{"id":"67c2b9f0ea47931c","clock":1,"by":"3ba3f5f43b926026","key":"about/game","value":{"rules":"cafe","options":{}},"replaces":[]}');
INSERT INTO "log_edits" VALUES(51,3,'d93712ca984d0049','about/date','{"id":"d93712ca984d0049","clock":2,"by":"3ba3f5f43b926026","key":"about/date","value":"2999-01-01","replaces":[]}');
INSERT INTO "log_edits" VALUES(52,3,'9611299ebf00490d','about/club','{"id":"9611299ebf00490d","clock":3,"by":"3ba3f5f43b926026","key":"about/club","value":{"id":"c1234","name":"Caf\u00e9 Sol"},"replaces":[]}');
INSERT INTO "log_edits" VALUES(53,3,'cfb25943af428aff','about/code','{"id":"cfb25943af428aff","clock":4,"by":"server","key":"about/code","value":"FFMWC6","replaces":[]}');
INSERT INTO "log_edits" VALUES(54,1,'b1aa2d78685735ef','night/080bf41821716647','{"id":"b1aa2d78685735ef","clock":18,"by":"3ba3f5f43b926026","key":"night/080bf41821716647","value":{"notice":{"id":"080bf41821716647","title":"","date":"2999-01-01","time":"","place":"","note":"","code":"FFMWC6"},"format":{"rules":"cafe","options":{"target":250,"pass_points":10,"partner_pass":"pays","count":"all","capicu_points":50,"chuchazo_points":50,"redeal_doubles":4},"rounds_planned":3,"prizes":[],"capacity":0},"revision":4,"teams":[],"finalists":[],"matches":[],"typed":{}},"replaces":[]}');
INSERT INTO "log_edits" VALUES(55,1,'dfa3187bd5015d47','name/m3fad4423ce','{"id":"dfa3187bd5015d47","clock":19,"by":"3ba3f5f43b926026","key":"name/m3fad4423ce","value":"Ivy","replaces":[]}');
INSERT INTO "log_edits" VALUES(56,1,'e5a9d1ec2d4ab60b','night/feb','{"id":"e5a9d1ec2d4ab60b","clock":20,"by":"3ba3f5f43b926026","key":"night/feb","value":{"notice":{"id":"feb","title":"","date":"2026-02-13","time":"","place":"","note":"","code":""},"format":{"rules":"cafe","options":{"target":250,"pass_points":10,"partner_pass":"pays","count":"all","capicu_points":50,"chuchazo_points":50,"redeal_doubles":4},"rounds_planned":1,"prizes":[],"capacity":0},"revision":0,"teams":[{"members":["m7KVLHL3XC","mPDHMH2KLF"],"wins":1,"differential":70},{"members":["mVRQPNK26C","mfd2f361662"],"wins":0,"differential":-70},{"members":["maed05551e2","me8d265974a"],"wins":0,"differential":-160},{"members":["m3abf9bfd80","m3fad4423ce"],"wins":1,"differential":160}],"finalists":[0,3],"matches":[[0,1],[3,2],[0,3]],"typed":{"md44a6aaaf0":"m7KVLHL3XC","m60110a7ab5":"mPDHMH2KLF","m1088aee233":"mVRQPNK26C","mfbf4a525b5":"mfd2f361662","mad95c46035":"maed05551e2","m7006199492":"me8d265974a","mc1f34ff5c8":"m3abf9bfd80","m3fad4423ce":"m3fad4423ce"}},"replaces":[]}');
INSERT INTO "log_edits" VALUES(57,1,'33bfd374051f4fa7','season/1','{"id":"33bfd374051f4fa7","clock":21,"by":"3ba3f5f43b926026","key":"season/1","value":{"name":"Winter","nights":["df967eda541824a0","feb"],"champions":["m7KVLHL3XC","mPDHMH2KLF"],"scale":{"night":1,"win":2,"second":2,"title":5}},"replaces":[]}');
INSERT INTO "log_edits" VALUES(58,4,'82bdc99407a6f2bf','game','{"id":"82bdc99407a6f2bf","clock":1,"by":"","key":"game","value":{"rules":"cafe","options":{}},"replaces":[]}');
INSERT INTO "log_edits" VALUES(59,4,'d38f0056be3cf08a','line/a','{"id":"d38f0056be3cf08a","clock":2,"by":"cd93782b7fb95559","key":"line/a","value":{"entry":{"noted":{"winner":1,"points":[0,270],"bonus":null,"extras":[],"finished":true}},"after":[]},"replaces":[]}');
INSERT INTO "log_edits" VALUES(60,1,'0a9eafa39ea2ebd2','pad/p1','{"id":"0a9eafa39ea2ebd2","clock":22,"by":"cd93782b7fb95559","key":"pad/p1","value":{"date":"2026-03-01T20:00:00Z","rules":"cafe","sides":[["m7KVLHL3XC","mPDHMH2KLF"],["mVRQPNK26C","maed05551e2"]],"score":[270,0],"winner":0,"loved":[],"by":"mPDHMH2KLF"},"replaces":[]}');
INSERT INTO "log_edits" VALUES(61,1,'0e1a274fea6b673b','gone/mVRQPNK26C','{"id":"0e1a274fea6b673b","clock":22,"by":"3ba3f5f43b926026","key":"gone/mVRQPNK26C","value":"removed","replaces":[]}');
INSERT INTO "log_edits" VALUES(62,1,'77b64d6c403dd6a4','club/code','{"id":"77b64d6c403dd6a4","clock":23,"by":"3ba3f5f43b926026","key":"club/code","value":"MC7YLFLW","replaces":["dd531c19d046dc28"]}');
CREATE TABLE log_holders (
            account TEXT, name TEXT, log INTEGER, keys TEXT, change INTEGER,
            PRIMARY KEY (account, name)
        );
INSERT INTO "log_holders" VALUES('7dc92cac5a5fc6814fffe5e0','club:c1234',1,'[]',5);
INSERT INTO "log_holders" VALUES('7742a03783daa8b6c0b72550','club:c1234',1,'[]',10);
INSERT INTO "log_holders" VALUES('2f391a628e02e3208b7df7b2','club:c1234',1,'[]',16);
INSERT INTO "log_holders" VALUES('7742a03783daa8b6c0b72550','desk:df967eda541824a0',2,'["df967eda541824a043e7703c2f0310baaa454415378569a735a0069a1a1bb843"]',27);
INSERT INTO "log_holders" VALUES('7dc92cac5a5fc6814fffe5e0','desk:080bf41821716647',3,'["080bf418217166474fe301f37715ce3f7c4770625975e4f7bfc6f7f29b60df6e"]',35);
INSERT INTO "log_holders" VALUES('2f391a628e02e3208b7df7b2','pad:p1',4,'[]',46);
CREATE TABLE log_keys (digest TEXT PRIMARY KEY, log INTEGER, retired INTEGER NOT NULL DEFAULT 0);
INSERT INTO "log_keys" VALUES('1e29c73c98766db7b55d555e2d029417924e9fcde2963b9d22d0e17a46596ada',1,0);
INSERT INTO "log_keys" VALUES('9a48885fb8d3bded3309dc4ffea3c55c4312a5228cd3c75d9eab6c2ba300f437',2,0);
INSERT INTO "log_keys" VALUES('24ba84349618358fe18d6eaefaa75c8c04fbfb64935315fae6052517ceb1abe2',3,0);
CREATE TABLE logs (
            number INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, change INTEGER,
            clock INTEGER DEFAULT 0, edits INTEGER DEFAULT 0, bytes INTEGER DEFAULT 0
        );
INSERT INTO "logs" VALUES(1,'club:c1234',52,23,24,5175);
INSERT INTO "logs" VALUES(2,'desk:df967eda541824a0',28,32,32,4554);
INSERT INTO "logs" VALUES(3,'desk:080bf41821716647',36,4,4,480);
INSERT INTO "logs" VALUES(4,'pad:p1',45,2,2,306);
CREATE TABLE marks (
            account TEXT, subject TEXT, token TEXT, ended INTEGER,
            UNIQUE (account, subject, token)
        );
INSERT INTO "marks" VALUES('7dc92cac5a5fc6814fffe5e0','club:c1234','3ba3f5f43b9260260',0);
INSERT INTO "marks" VALUES('7742a03783daa8b6c0b72550','club:c1234','7d2aced4b5f7',0);
INSERT INTO "marks" VALUES('7742a03783daa8b6c0b72550','club:c1234','bdb339768bc5e4fe0',0);
INSERT INTO "marks" VALUES('2f391a628e02e3208b7df7b2','club:c1234','a9b55a1fe2cd',0);
INSERT INTO "marks" VALUES('2f391a628e02e3208b7df7b2','club:c1234','cd93782b7fb955590',0);
INSERT INTO "marks" VALUES('7742a03783daa8b6c0b72550','desk:df967eda541824a0','d34a0157205ea44e',0);
INSERT INTO "marks" VALUES('7dc92cac5a5fc6814fffe5e0','desk:080bf41821716647','801f5f0a34d41136',0);
INSERT INTO "marks" VALUES('2f391a628e02e3208b7df7b2','p1','cd93782b7fb955590',0);
CREATE TABLE "matches" (
   "id" TEXT PRIMARY KEY,
   "table_code" TEXT,
   "head" TEXT
);
CREATE TABLE moves (id INTEGER PRIMARY KEY, kind TEXT, old, new);
CREATE TABLE "processes" (
   "id" TEXT PRIMARY KEY,
   "seen" REAL
);
CREATE TABLE push_key (id INTEGER PRIMARY KEY, private_key TEXT);
CREATE TABLE push_subscriptions (
            device TEXT PRIMARY KEY, endpoint TEXT UNIQUE, p256dh TEXT, auth TEXT,
            language TEXT, site TEXT, renewed REAL
        );
CREATE TABLE seats (
            table_code TEXT, device TEXT, seat INTEGER, is_listed INTEGER,
            PRIMARY KEY (table_code, device)
        ) WITHOUT ROWID;
CREATE TABLE "tables" (
   "code" TEXT PRIMARY KEY,
   "version" INTEGER,
   "open_for" TEXT,
   "changed" REAL,
   "state" TEXT
, club TEXT, news TEXT NOT NULL DEFAULT '[]', unlinked TEXT NOT NULL DEFAULT '[]');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX "idx_accounts_recovery"
    ON "accounts" ("recovery");
CREATE INDEX "idx_devices_account"
    ON "devices" ("account");
CREATE INDEX idx_tables_open_for ON tables (open_for) WHERE open_for IS NOT NULL;
CREATE INDEX "idx_matches_table_code"
    ON "matches" ("table_code");
CREATE INDEX "idx_history_account_change"
    ON "history" ("account", "change");
CREATE INDEX "idx_history_id"
    ON "history" ("id");
CREATE INDEX idx_history_share ON history (share) WHERE share IS NOT NULL;
CREATE UNIQUE INDEX "idx_event_messages_event_slot"
    ON "event_messages" ("event", "slot");
CREATE INDEX idx_marks_token ON marks (token);
CREATE INDEX idx_changes_account ON changes (account);
CREATE TRIGGER history_added AFTER INSERT ON history BEGIN UPDATE accounts SET stored = stored
            + (300 + coalesce(length(new.record), 0)) WHERE id = new.account; END;
CREATE TRIGGER history_removed AFTER DELETE ON history BEGIN UPDATE accounts SET stored = stored
            - (300 + coalesce(length(old.record), 0)) WHERE id = old.account; END;
CREATE TRIGGER history_changed AFTER UPDATE OF record, account ON history BEGIN UPDATE accounts SET stored = stored
            - (300 + coalesce(length(old.record), 0)) WHERE id = old.account;UPDATE accounts SET stored = stored
            + (300 + coalesce(length(new.record), 0)) WHERE id = new.account; END;
CREATE TRIGGER copies_added AFTER INSERT ON copies BEGIN UPDATE accounts SET stored = stored
            + (300 + coalesce(length(new.record), 0)) WHERE id = new.account; END;
CREATE TRIGGER copies_removed AFTER DELETE ON copies BEGIN UPDATE accounts SET stored = stored
            - (300 + coalesce(length(old.record), 0)) WHERE id = old.account; END;
CREATE TRIGGER copies_changed AFTER UPDATE OF record, account ON copies BEGIN UPDATE accounts SET stored = stored
            - (300 + coalesce(length(old.record), 0)) WHERE id = old.account;UPDATE accounts SET stored = stored
            + (300 + coalesce(length(new.record), 0)) WHERE id = new.account; END;
CREATE INDEX idx_log_keys_log ON log_keys (log);
CREATE INDEX idx_log_edits_log ON log_edits (log);
CREATE INDEX idx_log_edits_key ON log_edits (log, key);
CREATE INDEX idx_log_holders_log ON log_holders (log);
CREATE INDEX idx_tables_club ON tables (club) WHERE club IS NOT NULL;
CREATE INDEX idx_seats_device ON seats (device);
CREATE INDEX idx_deadlines_due ON deadlines (due);
CREATE INDEX "idx_events_log"
    ON "events" ("log");
CREATE INDEX "idx_events_key"
    ON "events" ("key");
CREATE INDEX clubs_by_code ON clubs (code);
CREATE INDEX club_phones_by_author ON club_phones (author);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('logs',4);
INSERT INTO "sqlite_sequence" VALUES('log_edits',62);
COMMIT;
