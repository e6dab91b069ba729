-- AlterTable
ALTER TABLE "RepositoryFile" ADD COLUMN "definitions" JSONB;

-- The next sync then reads every file again, with its definitions.
UPDATE "RepositoryFile" SET "stamp" = '';
