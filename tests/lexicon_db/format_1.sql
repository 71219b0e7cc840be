BEGIN TRANSACTION;
CREATE TABLE afad_corrections (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	text TEXT NOT NULL, 
	word INTEGER, 
	diacritized TEXT NOT NULL
);
INSERT INTO "afad_corrections" VALUES(1,'رأيت العلم أمس',1,'الْعَلَمَ');
INSERT INTO "afad_corrections" VALUES(2,'وصل برنتوف اليوم',1,'بُرُنْتُوفْ');
INSERT INTO "afad_corrections" VALUES(3,'كتب الدرس مساء.',NULL,'كُتِبَ الدَّرْسُ مَسَاءً.');
CREATE TABLE afad_entries (
	form TEXT NOT NULL, 
	diacritized TEXT NOT NULL, 
	pos TEXT, 
	root TEXT, 
	pattern TEXT, 
	PRIMARY KEY (form)
)
 WITHOUT ROWID

;
INSERT INTO "afad_entries" VALUES('رَأْسُ الْخَيْمَةِ','رَأْسُ الْخَيْمَةِ',NULL,NULL,NULL);
INSERT INTO "afad_entries" VALUES('زُمُرْقَان','زُمُرْقَان','proper_noun',NULL,NULL);
CREATE TABLE afad_rules (
	is_phrase BOOLEAN NOT NULL, 
	"key" TEXT NOT NULL, 
	diacritized TEXT NOT NULL, 
	pos TEXT, 
	cues TEXT, 
	entry TEXT, 
	correction INTEGER, 
	FOREIGN KEY(entry) REFERENCES afad_entries (form) ON DELETE CASCADE, 
	FOREIGN KEY(correction) REFERENCES afad_corrections (id) ON DELETE CASCADE
);
INSERT INTO "afad_rules" VALUES(0,'زمرقانا','زُمُرْقَان','proper_noun',NULL,'زُمُرْقَان',NULL);
INSERT INTO "afad_rules" VALUES(0,'زمرقان','زُمُرْقَان','proper_noun',NULL,'زُمُرْقَان',NULL);
INSERT INTO "afad_rules" VALUES(1,'الخيمة','رَأْسُ الْخَيْمَةِ',NULL,NULL,'رَأْسُ الْخَيْمَةِ',NULL);
INSERT INTO "afad_rules" VALUES(1,'العلم','رأيت الْعَلَم',NULL,NULL,NULL,1);
INSERT INTO "afad_rules" VALUES(1,'العلم','رأيت الْعَلَمَ أمس',NULL,NULL,NULL,1);
INSERT INTO "afad_rules" VALUES(1,'العلم','. رأيت الْعَلَمَ أمس .',NULL,NULL,NULL,1);
INSERT INTO "afad_rules" VALUES(0,'برنتوف','بُرُنْتُوفْ',NULL,NULL,NULL,2);
INSERT INTO "afad_rules" VALUES(1,'برنتوف','وصل بُرُنْتُوفْ اليوم',NULL,NULL,NULL,2);
INSERT INTO "afad_rules" VALUES(1,'برنتوف','. وصل بُرُنْتُوفْ اليوم .',NULL,NULL,NULL,2);
INSERT INTO "afad_rules" VALUES(1,'الدرس','كُتِب الدرس',NULL,NULL,NULL,3);
INSERT INTO "afad_rules" VALUES(1,'الدرس','كتب الدَّرْسُ مساء',NULL,NULL,NULL,3);
INSERT INTO "afad_rules" VALUES(1,'الدرس','. كُتِبَ الدرس',NULL,NULL,NULL,3);
INSERT INTO "afad_rules" VALUES(1,'الدرس','. كُتِبَ الدَّرْسُ مَسَاءً .',NULL,NULL,NULL,3);
INSERT INTO "afad_rules" VALUES(1,'كتب','كُتِب',NULL,'درس مساء',NULL,3);
CREATE TABLE afad_state (
	format INTEGER NOT NULL, 
	revision TEXT NOT NULL
);
INSERT INTO "afad_state" VALUES(1,'f2c8ea0456f4a19d');
CREATE INDEX afad_rules_by_key ON afad_rules (is_phrase, "key");
CREATE INDEX ix_afad_rules_entry ON afad_rules (entry);
CREATE INDEX ix_afad_rules_correction ON afad_rules (correction);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('afad_corrections',3);
COMMIT;
