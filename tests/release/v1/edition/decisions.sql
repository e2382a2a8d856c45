PRAGMA application_id = 1886405699;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE decisions (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL,
            level TEXT NOT NULL,
            action TEXT NOT NULL,
            editor TEXT NOT NULL,
            at TEXT NOT NULL,
            follows INTEGER NOT NULL,
            in_force INTEGER,  -- the row that counts from now on: this one, or after an undo an earlier one or none
            seen TEXT NOT NULL,
            machine TEXT NOT NULL,
            source TEXT NOT NULL,
            revision TEXT NOT NULL,
            overruled TEXT NOT NULL,
            result TEXT NOT NULL
        );
INSERT INTO "decisions" VALUES(1,'ferry','A2','approve','Kim','2026-12-31T03:55:14.230008+00:00',0,1,'rb0aecdb61f206a1eb1e6','rb0aecdb61f206a1eb1e6','de7afa16de3e6111a517','r54ab8532b05b7d0b85e4','[]','{"schema": 1, "id": "ferry", "status": "ok", "task": "simplify", "lang": "en", "level": "A2", "title": "Ferry returns to Orlow", "easy_title": "Ferry is back", "text": "The ferry to Orlow sails again.", "explanations": [], "original": "The ferry to Orlow sailed again on Tuesday after six weeks of repairs, but the night service will not return until May. The vessel carries 240 people.", "sentences": [{"text": "The ferry to Orlow sails again.", "source": [[0, 119]]}], "measured": {"splits": 1, "refusals": {}, "before": {"level": "B2", "score": 3.53, "words": 27, "sentences": 2, "words_per_sentence": 13.5}, "after": {"level": "A2", "score": 2.24, "words": 6, "sentences": 1, "words_per_sentence": 6.0}, "hard_words": []}, "flags": [], "risk": 0.0, "engine": "edit", "signature": "7abf02ee73fe2bc2", "meta": {"desk": "local"}}');
INSERT INTO "decisions" VALUES(2,'deich','A2','approve','Jörg','2026-12-31T03:55:14.230355+00:00',0,2,'rc27a9224a5859cf1c8ab','rc27a9224a5859cf1c8ab','25b6fa392c2057a35f58','rc27a9224a5859cf1c8ab','[]','{"schema": 1, "id": "deich", "status": "ok", "task": "simplify", "lang": "de", "level": "A2", "title": "Neuer Deich für Möllnitz", "easy_title": null, "text": "Der neue Deich in Möllnitz ist seit Freitag fertig. Aber der Radweg bleibt noch bis zum Herbst gesperrt. Ein Deich ist ein Wall gegen Hochwasser.", "explanations": [], "original": "Der neue Deich in Möllnitz ist seit Freitag fertig, aber der Radweg bleibt noch bis zum Herbst gesperrt.", "sentences": [{"text": "Der neue Deich in Möllnitz ist seit Freitag fertig.", "source": [[0, 50]]}, {"text": "Aber der Radweg bleibt noch bis zum Herbst gesperrt.", "source": [[52, 104]]}, {"text": "Ein Deich ist ein Wall gegen Hochwasser.", "source": [[9, 14]]}], "measured": {"before": {"level": "B2", "score": 3.53, "words": 18, "sentences": 1, "words_per_sentence": 18.0}, "after": {"level": "A1", "score": 1.2, "words": 25, "sentences": 3, "words_per_sentence": 8.3}, "splits": 1, "refusals": {}, "hard_words": []}, "flags": [], "risk": 0.0, "engine": "edit", "signature": "7abf02ee73fe2bc2", "meta": {}, "html": "<p>Der neue Deich in Möllnitz ist seit Freitag fertig. Aber der Radweg bleibt noch bis zum Herbst gesperrt. Ein Deich ist ein Wall gegen Hochwasser.</p>"}');
INSERT INTO "decisions" VALUES(3,'feira','A2','reject','Kim','2026-12-31T03:55:14.230487+00:00',0,3,'r6da95042fc972540013f','r6da95042fc972540013f','e301c609bd1ae1837f90','r6da95042fc972540013f','[]','{"schema": 1, "id": "feira", "status": "ok", "task": "simplify", "lang": "pt", "level": "A2", "title": null, "easy_title": null, "text": "A feira de São Brás reabriu no sábado depois de dois meses de obras. Mas o estacionamento continua fechado até março.", "explanations": [], "original": "A feira de São Brás reabriu no sábado depois de dois meses de obras, mas o estacionamento continua fechado até março.", "sentences": [{"text": "A feira de São Brás reabriu no sábado depois de dois meses de obras.", "source": [[0, 67]]}, {"text": "Mas o estacionamento continua fechado até março.", "source": [[69, 117]]}], "measured": {"before": {"level": "B1", "score": 2.94, "words": 21, "sentences": 1, "words_per_sentence": 21.0}, "after": {"level": "A2", "score": 1.87, "words": 21, "sentences": 2, "words_per_sentence": 10.5}, "splits": 1, "refusals": {}, "hard_words": ["reabriu"]}, "flags": [], "risk": 0.0, "engine": "edit", "signature": "7abf02ee73fe2bc2", "meta": {"tags": ["cidade"]}, "html": "<p>A feira de São Brás reabriu no sábado depois de dois meses de obras. Mas o estacionamento continua fechado até março.</p>"}');
CREATE TABLE editors (name TEXT PRIMARY KEY, password TEXT NOT NULL);
INSERT INTO "editors" VALUES('Kim','scrypt$e295eace4d06d113471c20ff230b7cdb$16384$8$5$df96049d2dd3fed3d7d694df7db044ab163ce648cb3ccd2683b50a5958ab8953457c8b8f29bc785623719ff850710e9878b940464e23a50be8ed87e727dee67a');
CREATE TABLE logins (token TEXT PRIMARY KEY, name TEXT NOT NULL, ends REAL NOT NULL);
CREATE INDEX history ON decisions (id, level, number);
COMMIT;
