-- AlterTable
ALTER TABLE "Judgement" ADD COLUMN     "hitCommit" TEXT;

-- CreateTable
CREATE TABLE "PublishedIssue" (
    "publicationId" TEXT NOT NULL,
    "issueId" TEXT NOT NULL,

    CONSTRAINT "PublishedIssue_pkey" PRIMARY KEY ("publicationId","issueId")
);

-- CreateTable
CREATE TABLE "PublishedChange" (
    "publicationId" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "state" TEXT NOT NULL,

    CONSTRAINT "PublishedChange_pkey" PRIMARY KEY ("publicationId","commit")
);

-- CreateIndex
CREATE INDEX "PublishedIssue_issueId_idx" ON "PublishedIssue"("issueId");

-- AddForeignKey
ALTER TABLE "PublishedIssue" ADD CONSTRAINT "PublishedIssue_publicationId_fkey" FOREIGN KEY ("publicationId") REFERENCES "Publication"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PublishedIssue" ADD CONSTRAINT "PublishedIssue_issueId_fkey" FOREIGN KEY ("issueId") REFERENCES "Issue"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PublishedChange" ADD CONSTRAINT "PublishedChange_publicationId_fkey" FOREIGN KEY ("publicationId") REFERENCES "Publication"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The issues of earlier publications are read out of their texts, once.
INSERT INTO "Job" ("id", "projectId", "kind", "status", "dueAt")
SELECT "id", "id", 'finish-upgrade', 'waiting', "createdAt" FROM "Project" WHERE true
ON CONFLICT ("projectId", "kind", "payload") DO UPDATE SET "status" = 'waiting', "dueAt" = excluded."dueAt";
