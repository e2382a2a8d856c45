-- Forgets what OUT no longer holds, and chooses the result that counts for each article and level.
DELETE FROM chunks WHERE position IS NULL;
DELETE FROM lines WHERE chunk NOT IN (SELECT number FROM chunks);
DELETE FROM records WHERE number IN (SELECT number FROM results EXCEPT SELECT result FROM lines);
DELETE FROM results WHERE number NOT IN (SELECT result FROM lines);
DELETE FROM stories;

WITH given AS (
    -- A hold that names no version is taken for the newest word on its story.
    SELECT result, id, level, is_hold, embargo, updated, source, chunks.position AS chunk, lines.position AS line,
        iif(is_hold AND version = '', char(0x10ffff), version) AS version
    FROM lines JOIN chunks ON chunks.number = lines.chunk JOIN results ON results.number = lines.result
), ranked AS (
    SELECT result, chunk, line,
        row_number() OVER (
            PARTITION BY id, level ORDER BY version DESC, is_hold DESC, updated DESC, chunk DESC, line DESC
        ) AS rank,
        -- This frame holds the story's results of the same or a higher version, at any level.
        max(is_hold) OVER newer OR max(version) OVER newer > version
            -- Another level has been made of a source that was corrected since.
            OR (first_value(updated) OVER latest > updated AND first_value(source) OVER latest != source)
            AS is_overtaken,
        max(embargo) OVER newer AS embargo
    FROM given
    WINDOW newer AS (PARTITION BY id ORDER BY version DESC),
        latest AS (PARTITION BY id ORDER BY version DESC, updated DESC)
)
INSERT INTO stories
SELECT NULL, result, id, level, iif(is_overtaken OR status = 'skipped', 'held', 'open'),
    is_overtaken OR status = 'skipped', ranked.embargo, status, lang, kinds, results.source, revision
FROM ranked JOIN results ON results.number = ranked.result
WHERE rank = 1
ORDER BY status = 'review' DESC, status = 'failed' DESC, risk DESC, chunk, line
