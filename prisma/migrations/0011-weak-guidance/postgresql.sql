-- AlterTable
ALTER TABLE "Entry" ADD COLUMN     "weakGuidance" TEXT;

-- CreateIndex
CREATE INDEX "Entry_projectId_status_weakGuidance_retention_idx" ON "Entry"("projectId", "status", "weakGuidance", "retention");

-- Guidance is derived again where nobody wrote it, and judged, which SQL cannot do.
INSERT INTO "Job" ("id", "projectId", "kind", "status", "dueAt")
SELECT "id", "id", 'finish-upgrade', 'waiting', "createdAt" FROM "Project" WHERE true
ON CONFLICT ("projectId", "kind", "payload") DO UPDATE SET "status" = 'waiting', "dueAt" = excluded."dueAt";
